// Animation, worked out from where the cards were and where they are. The page is always in its final state
// underneath, so input never waits for it.

import { indexOfCard } from "./model.js";
import { cardsOf, dealer as stock, isAtHome, isInTableau, pileNamed, pileOf, piles, restingPlace, spotOf, topOf } from "./piles.js";

const EASE = "cubic-bezier(.2, .7, .3, 1)";
const RING = 26; // the fewest cards in the celebration
const flights = new WeakMap();
const waste = pileNamed(stock?.dataset.playsTo);

/** The length of one glide in milliseconds: 0 where animation is off. */
export const glideTime = () => parseFloat(getComputedStyle(document.documentElement).getPropertyValue("--glide")) || 0;

/** Whether a card has been let go, and still lies where the drag left it. */
export const wasDropped = (card) => Boolean(card.style.translate) && !card.classList.contains("dragged");

/** How these piles stand, to compare with after a change. */
export function survey(changing) {
  const cards = new Map();
  for (const pile of changing) {
    for (const card of cardsOf(pile)) {
      const shift = flights.has(card) ? getComputedStyle(card).translate : card.style.translate;
      const [dx, dy = 0] = shift.split(" ").map((length) => parseFloat(length) || 0);
      cards.set(card, { pile, dx, dy, ...restingPlace(card) });
    }
  }
  const sizes = new Map(changing.map((pile) => [pile, Number(pile.dataset.size)]));
  return { piles: changing, cards, sizes, stock: stockCount(), time: glideTime() };
}

/** Start an intent's cards towards their pile, ahead of the change itself. Returns whether anything moves. */
export function setOff(intent) {
  const [source, target] = [pileNamed(intent.source), pileNamed(intent.target ?? (!intent.card && stock?.dataset.playsTo))];
  const cards = source && target && !intent.isUnlikely ? cardsOf(source) : [];
  const index = intent.card ? indexOfCard(cards.map((card) => card.dataset.card), intent) : cards.length - 1;
  const duration = index < 0 ? 0 : glideTime();
  if (!duration) return false;
  if (!intent.card) {
    cards[index].animate({ scale: ["1 1", ".7 1", "1 1"] }, duration / 2);
    return true;
  }
  const [from, to] = [cards[index], target.lastElementChild].map(restingPlace);
  for (const card of cards.slice(index)) {
    const translate = [card.style.translate || "0 0", `${to.x - from.x}px ${to.y - from.y}px`];
    card.style.removeProperty("translate");
    fly(card, { translate }, { duration, easing: EASE }, 500);
  }
  return true;
}

export function animateChanges(before, removed) {
  const glides = [];
  const flips = [];
  for (const pile of before.piles) {
    cardsOf(pile).forEach((card, index, cards) => {
      const place = restingPlace(card);
      let from = before.cards.get(card);
      if (pile === stock && waste && card === cards.at(-1) && stockCount() > before.stock) {
        from = { ...restingPlace(spotOf(waste)), dx: 0, dy: 0 };
      } else if (!from) {
        const uncovered = pile === stock || cards.slice(index).some((above) => before.cards.get(above)?.pile === pile);
        from = (uncovered && !isInTableau(pile)) || isAtHome(pile) ? undefined : originOf(card, before, removed);
        if (!from || pile === stock) return;
        if (!card.classList.contains("turning")) flips.push(card);
      }
      const dropped = wasDropped(card);
      if (card.classList.contains("dragged") || (from.x === place.x && from.y === place.y && !dropped)) return;
      const goesHome = isAtHome(pile) && from.pile !== pile;
      const offset = [from.x + from.dx - place.x, from.y + from.dy - place.y];
      glides.push({ card, offset, turn: goesHome ? index : -1, lifted: dropped || from.pile !== pile });
    });
  }
  flyOff(before, removed);
  // Cards go home one after another, the lowest first.
  const homeward = glides.filter(({ turn }) => turn >= 0).sort((a, b) => a.turn - b.turn);
  const interval = before.time * Math.min(0.4, 7 / homeward.length);
  for (const each of glides) {
    const order = Math.max(homeward.indexOf(each), 0);
    glide(each.card, each.offset, before.time, order * interval, each.lifted ? 500 - order : 0);
  }
  for (const card of before.time ? flips : []) {
    card.firstElementChild.animate({ scale: [".14 1", "1 1"] }, { duration: before.time, easing: "ease-out" });
  }
}

/** Cards that leave for a pile which does not draw them, such as a finished run, still fly there. */
function flyOff(before, removed) {
  const sink = before.piles.find((pile) => isAtHome(pile) && Number(pile.dataset.size) > before.sizes.get(pile));
  const leaving = removed.filter((card) => card.dataset.card && !isAtHome(before.cards.get(card).pile));
  if (!sink || !before.time || cardsOf(sink).length >= Number(sink.dataset.size)) return;
  const end = restingPlace(spotOf(sink));
  leaving.filter((card) => isInTableau(before.cards.get(card).pile)).reverse().forEach((card, order) => {
    const { x, y } = before.cards.get(card);
    const ghost = Object.assign(document.createElement("div"), { className: `card ghost ${card.dataset.card[1]}` });
    ghost.append(card.firstElementChild.cloneNode(true));
    sink.offsetParent.append(ghost);
    const timing = { duration: 1.6 * before.time, delay: (order * before.time) / 5, easing: EASE, fill: "both" };
    ghost.style.zIndex = 480 - order;
    ghost.animate({ translate: [`${x}px ${y}px`, `${end.x}px ${end.y}px`] }, timing).onfinish = () => ghost.remove();
  });
}

/** A new element is the other side of a card that has gone, or else comes from the stock. */
function originOf(card, before, removed) {
  const otherSides = removed.filter((gone) => !gone.dataset.card !== !card.dataset.card).map((gone) => before.cards.get(gone));
  const drawn = card.classList.contains("turning") || stockCount() < before.stock;
  const fromStock = drawn && stock ? { ...restingPlace(spotOf(stock)), dx: 0, dy: 0 } : undefined;
  return otherSides.find(({ pile }) => pile === pileOf(card)) ?? fromStock ?? otherSides[0];
}

const stockCount = () => Number(stock?.dataset.size ?? 0);

function glide(card, [x, y], duration, delay, layer) {
  card.style.removeProperty("translate");
  fly(card, { translate: [`${x}px ${y}px`, "0 0"] }, { duration, delay, easing: EASE, fill: "backwards" }, layer);
}

function fly(card, keyframes, timing, layer) {
  const ongoing = flights.get(card)?.layer ?? 0;
  land(card);
  if (!timing.duration) return;
  const animation = card.animate(keyframes, timing);
  flights.set(card, { animation, layer: layer || ongoing });
  if (layer || ongoing) card.style.zIndex = layer || ongoing;
  animation.onfinish = () => flights.get(card)?.animation === animation && land(card);
}

/** Stop whatever the card is doing. */
export function land(card) {
  if (!flights.has(card)) return;
  flights.get(card).animation.cancel();
  flights.delete(card);
  card.style.removeProperty("z-index");
}

export function deal() {
  const time = glideTime();
  const from = restingPlace(spotOf(stock ?? piles()[0]));
  const columns = piles().filter(isInTableau);
  const dealt = columns.flatMap((pile, column) =>
    cardsOf(pile).map((card, row) => ({ card, place: restingPlace(card), turn: row * columns.length + column })));
  for (const { card, place, turn } of dealt) {
    glide(card, [from.x - place.x, from.y - place.y], time * 1.2, (turn * time) / 30, 0);
  }
}

/** The cards wheel out of the foundations and back, once the last has arrived. */
export async function celebrate() {
  const time = glideTime();
  if (!time) return;
  const homes = [isAtHome, Boolean].map((isChosen) => piles().filter(isChosen).filter(topOf)).find((found) => found.length) ?? [];
  if (!homes.length) return;
  await Promise.allSettled(homes.map((pile) => flights.get(topOf(pile))?.animation.finished));
  const shown = homes.flatMap(cardsOf).slice(0, 2 * RING);
  // Where the piles draw only their top cards, copies make up the ring.
  const copies = Array.from({ length: Math.max(RING - shown.length, 0) }, (_, index) => {
    const model = shown[index % shown.length];
    const copy = Object.assign(document.createElement("div"), { className: `card ghost ${model.dataset.card?.[1] ?? ""}` });
    const { x, y } = restingPlace(model);
    Object.assign(copy.style, { left: `${x}px`, top: `${y}px` });
    copy.append(model.firstElementChild.cloneNode(true));
    homes[0].offsetParent.append(copy);
    setTimeout(() => copy.remove(), time * (14 + RING / 16));
    return [copy, { x, y }];
  });
  const cards = [...shown.map((card) => [card, restingPlace(card)]), ...copies];
  const { offsetWidth: width, offsetHeight: height } = homes[0].offsetParent;
  const [cardWidth, cardHeight] = [homes[0].offsetWidth, homes[0].offsetHeight];
  cards.forEach(([card, { x, y }], index) => {
    const onRing = (share) => {
      const angle = 2 * Math.PI * (index / cards.length + share);
      const ringX = ((width - cardWidth) / 2) * (1 + 0.9 * Math.sin(angle));
      const ringY = ((height - cardHeight) / 2) * (1 - 0.95 * Math.cos(angle));
      return { translate: `${ringX - x}px ${ringY - y}px`, rotate: `${angle}rad` };
    };
    const wheel = Array.from({ length: 9 }, (_, step) => ({ ...onRing(step / 32), offset: 0.2 + step * 0.075 }));
    const home = (turns) => ({ translate: "0 0", rotate: `${turns}turn` });
    fly(card, [home(0), ...wheel, home(1)], { duration: time * 14, delay: (index * time) / 16, easing: "ease-in-out" }, 100);
  });
}
