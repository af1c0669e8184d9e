// Playing with the arrows and Enter. Focus rests on a pile's button, and a cursor marks one of its cards.

import { gettext, listed, ngettext, together } from "../common/words.js";
import { onDrawn } from "./board.js";
import { canLift, fetchTo, heldCard, homesFor, listedFor, move, moveToBestPlace, needsChoice, pickUp, putBack, refuse, sendHome, turnStock } from "./hand.js";
import { cardsOf, isInTableau, isSpread, labelOf, layout, pileOf, piles, pressesThrough, runFrom, spotOf, surface, topOf, turnsAtAPress } from "./piles.js";
import { say } from "./remarks.js";
import { isBusy } from "./route.js";

const reachable = () => piles().filter((pile) => spotOf(pile).tagName === "BUTTON");
let current = reachable().find(isInTableau) ?? piles().find(isInTableau);
let hasFocus = false;
let depth = 0; // of the cursor, below the top card

const cursor = () => cardsOf(current).at(-1 - depth);
const middle = (pile) => pile.offsetLeft + pile.offsetWidth / 2;

export function focusBoard(pile = current) {
  [current, depth] = [pile, 0];
  mark();
  spotOf(pile).focus();
}

/** The board is one stop for Tab. */
function mark() {
  // A place in a pattern loses its button with its card.
  if (reachable().length && !reachable().includes(current)) {
    current = nearest(reachable().filter(isInTableau)) ?? reachable()[0];
    if (hasFocus && document.activeElement === document.body) spotOf(current).focus();
  }
  if (!cursor()?.dataset.card) depth = 0;
  document.querySelector(".card.cursor")?.classList.remove("cursor");
  cursor()?.classList.add("cursor");
  for (const pile of piles()) {
    const spot = spotOf(pile);
    if (spot.tagName === "BUTTON" && spot.getAttribute("tabindex") !== (pile === current ? "0" : "-1")) {
      spot.tabIndex = pile === current ? 0 : -1;
    }
  }
}

/** Along the row as it is seen, which the left-handed layout reverses, and on into the next. */
function stepAlong(by) {
  // The free cards of an overlapping pattern count as one row.
  const rowOf = (pile) => (pile.matches(".overlapping .pattern > *") ? 0 : pile.offsetTop + (isSpread(pile) ? 0 : pile.offsetHeight));
  const order = reachable().sort((a, b) => isInTableau(a) - isInTableau(b) || rowOf(a) - rowOf(b) || middle(a) - middle(b));
  if (order.length) focusBoard(order.at((order.indexOf(current) + by) % order.length));
}

function stepAcross(by) {
  const next = depth - by;
  if (isSpread(current) && !heldCard() && next >= 0 && canLift(cardsOf(current).at(-1 - next))) {
    depth = next;
    mark();
    say(describeRun(cursor()));
    return;
  }
  const isBeyond = (pile) => (pile.offsetTop - current.offsetTop) * by > spotOf(current).offsetHeight / 3;
  // Piles beside the columns count as above them.
  const isAside = (pile) => isInTableau(current) === by < 0 && isInTableau(pile) !== isInTableau(current) && Math.abs(pile.offsetTop - current.offsetTop) < pile.offsetHeight;
  const other = nearest(reachable().filter(isBeyond)) ?? nearest(reachable().filter(isAside));
  if (other) focusBoard(other);
}

function nearest(candidates) {
  const gap = (pile) => Math.abs(middle(pile) - middle(current)) + 2 * Math.abs(pile.offsetTop - current.offsetTop);
  return candidates.sort((a, b) => gap(a) - gap(b))[0];
}

function describeRun(card) {
  const size = runFrom(card).length;
  const label = labelOf(card);
  return size > 1 ? ngettext("{count} card from the {label}", "{count} cards from the {label}", size, { label }) : label;
}

export function arrow(key) {
  if (!document.activeElement.matches(".spot")) focusBoard();
  else if (key === "ArrowLeft" || key === "ArrowRight") stepAlong(key === "ArrowLeft" ? -1 : 1);
  else stepAcross(key === "ArrowUp" ? -1 : 1);
}

export function readPile() {
  const cards = cardsOf(current);
  const faces = cards.filter((card) => card.dataset.card).map(labelOf);
  // A pile that draws only its top cards is face down beneath a face-down one.
  const hidden = faces.length < cards.length ? Number(current.dataset.size) - faces.length : 0;
  const [name, down] = [labelOf(current), ngettext("{count} face down", "{count} face down", hidden)];
  const all = listed(hidden ? [down, ...faces] : faces);
  say(all ? gettext("{name}: {cards}.", { name, cards: all }) : gettext("{name}: empty.", { name }), "note");
}

function activate() {
  const held = heldCard();
  if (turnsAtAPress(current)) return turnStock();
  if (held && pileOf(held) !== current) {
    // Without arrow keys, as on a phone's screen reader, only a top card can be picked up; it stands for its run.
    const run = held === topOf(pileOf(held)) && !isBusy() && listedFor(pileOf(held), current).at(-1);
    return move(run || held, current);
  }
  if (held && homesFor(held).length) return sendHome(held);
  if (held) {
    putBack();
    return say(gettext("Put back."));
  }
  if (fetchTo(current)) return;
  if (!canLift(cursor())) return refuse(cursor());
  if (layout.oneTap && !needsChoice(cursor())) return moveToBestPlace(cursor());
  pickUp(cursor());
  const places = piles().filter((pile) => pile.classList.contains("legal")).map((pile) => labelOf(layout.pairsGoTo ? topOf(pile) : pile));
  const [size, label] = [runFrom(cursor()).length, labelOf(cursor())];
  const holding = size > 1
    ? ngettext("Holding {count} card from the {label}.", "Holding {count} cards from the {label}.", size, { label })
    : gettext("Holding the {label}.", { label });
  say(together(holding, places.length ? gettext("It can go to: {places}.", { places: places.join("; ") }) : gettext("It has nowhere to go.")));
}

surface.addEventListener("focusin", ({ target }) => {
  hasFocus = target.matches(".spot");
  if (hasFocus && pileOf(target) !== current) focusBoard(pileOf(target));
});
addEventListener("pointerdown", () => { hasFocus = false; });

let pressedThrough = false;
surface.addEventListener("pointerdown", (event) => { pressedThrough = pressesThrough(event); });

// Enter and Space arrive as a click with no pointer behind it. Real pointers are left to pointer.js.
surface.addEventListener("click", (event) => {
  event.preventDefault();
  if (event.target.closest("button.turn")) return turnStock();
  if ((event.detail > 0 && !pressedThrough) || !event.target.matches("button.spot")) return;
  if (pileOf(event.target) !== current) focusBoard(pileOf(event.target));
  activate();
});

onDrawn(mark);
mark();
