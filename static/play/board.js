// The board on the page: what the server last sent, with the moves that are still on their way laid over it.
// Card elements are kept from one board to the next, because drawing a face is the costly part.

import { animateChanges, setOff, survey, wasDropped } from "./motion.js";
import { cardsOf, indexOfCard, pileNamed, pileOf, piles, spotOf } from "./piles.js";

const FRAME = 12; // the milliseconds of one that scripts can have
const wrapper = document.getElementById("board");
const live = wrapper.firstElementChild;
const stock = pileNamed("s");
let truth, truePiles;
let drawn; // for each pile, the models of the cards that it shows
let pending = () => [];
let drawTime = 0;
let isBehind = false;

/** The data attributes of the latest board from the server. */
export const state = () => truth.dataset;
/** A pile as the server last sent it. */
export const truePile = (name) => truePiles.get(name);
export const onBoard = (listener) => wrapper.addEventListener("board", listener);
export const onDrawn = (listener) => wrapper.addEventListener("drawn", listener);
export const overlay = (intents) => { pending = intents; };

function accept(board) {
  truth = board;
  truePiles = new Map([...board.querySelectorAll("[data-pile]")].map((pile) => [pile.dataset.pile, pile]));
}

accept(document.implementation.createHTMLDocument().importNode(live, true));
drawn = new Map(piles().map((pile) => [pile, cardsOf(truePile(pile.dataset.pile))]));

htmx.defineExtension("keep-cards", {
  isInlineSwap: () => false,
  handleSwap(style, _target, fragment) {
    if (style !== "keep-cards") return false;
    const before = { ...state() };
    accept(fragment.querySelector(".board"));
    piles().forEach(updateSpot);
    copyAttributes(truth, live);
    for (const selector of [".reach", ".layout"]) {
      live.querySelector(selector).className = truth.querySelector(selector).className;
    }
    for (const selector of [".stats", ".notice"]) {
      copyContents(truth.querySelector(selector), live.querySelector(selector));
    }
    wrapper.dispatchEvent(new CustomEvent("board", { detail: { before } }));
    return [];
  },
});

/** Show a new intent. Where drawing takes longer than a frame, its cards set off first and the rest follows. */
export function show(intent) {
  if (drawTime > FRAME && setOff(intent)) {
    isBehind = true;
    requestAnimationFrame(() => setTimeout(catchUp));
  } else timedDraw();
}

function timedDraw() {
  const began = performance.now();
  draw();
  // One light move does not make a device quick.
  drawTime = Math.max(performance.now() - began, drawTime * 0.9);
}

function catchUp() {
  if (isBehind) timedDraw();
}

for (const input of ["pointerdown", "keydown"]) addEventListener(input, catchUp, { capture: true });

/** Bring the cards on the page into line with the true board and the pending moves. */
export function draw() {
  isBehind = false;
  const wanted = new Map(piles().map((pile) => [pile, cardsOf(truePile(pile.dataset.pile))]));
  for (const intent of pending()) anticipate(intent, wanted);
  const changed = piles().filter((pile) => needsDrawing(pile, wanted.get(pile)));
  drawn = wanted;

  const before = survey(changed);
  const spare = new Set(before.cards.keys());
  const claim = (model, candidates) => {
    const face = model.dataset.card;
    const found = candidates.find((card) => spare.has(card) && card.dataset.card === face);
    spare.delete(found);
    return found;
  };
  // Cards that stay put are claimed first, so that of two twins the right one moves.
  const stayed = changed.map((pile) => wanted.get(pile).map((model) => claim(model, cardsOf(pile))));
  const placed = changed.map((pile, place) => wanted.get(pile).map((model, index) => {
    const card = stayed[place][index] ?? (model.dataset.card && claim(model, [...spare]));
    return mark(card || document.importNode(model, true), model);
  }));
  for (const card of spare) card.remove();
  changed.forEach((pile, place) => arrange(pile, placed[place]));
  if (stock) stock.dataset.count = truePile("s").dataset.count;
  animateChanges(before, [...spare]);
  wrapper.dispatchEvent(new Event("drawn"));
}

function needsDrawing(pile, models) {
  const last = drawn.get(pile);
  if (pile === stock || last?.length !== models.length || cardsOf(pile).some(wasDropped)) return true;
  return models.some((model, index) => model !== last[index] && !model.isEqualNode(last[index]));
}

function anticipate(intent, wanted) {
  const [source, target] = [intent.source, intent.target].map((name) => wanted.get(pileNamed(name)));
  if (!source?.length || !target || intent.unlikely) return;
  if (!intent.card) {
    target.push(turning(source.at(-1)));
    return;
  }
  const index = indexOfCard(source, intent);
  if (index < 0) return;
  target.push(...source.splice(index));
  if (source.length && !source.at(-1).dataset.card) source.push(turning(source.pop()));
}

function turning(back) {
  const copy = back.cloneNode(true);
  copy.classList.add("turning");
  return copy;
}

function mark(card, model) {
  for (const name of ["data-to", "data-tap", "data-needed"]) {
    const value = model.getAttribute(name);
    if (value === null) card.removeAttribute(name);
    else if (card.getAttribute(name) !== value) card.setAttribute(name, value);
  }
  card.classList.toggle("turning", model.classList.contains("turning"));
  return card;
}

/** Put the cards in order, moving as few as can be. */
function arrange(pile, cards) {
  let previous = spotOf(pile);
  for (const card of cards) {
    const follows = pileOf(card) === pile && previous.compareDocumentPosition(card) & Node.DOCUMENT_POSITION_FOLLOWING;
    if (!follows) previous.after(card);
    previous = card;
  }
}

/** The button itself is kept where it can be, for it may have the focus. */
function updateSpot(pile) {
  const model = spotOf(truePile(pile.dataset.pile));
  if (spotOf(pile).tagName !== model.tagName) spotOf(pile).replaceWith(document.importNode(model, true));
  copyAttributes(model, spotOf(pile));
  copyContents(model, spotOf(pile));
}

function copyAttributes(from, to) {
  for (const { name, value } of from.attributes) if (to.getAttribute(name) !== value) to.setAttribute(name, value);
}

function copyContents(from, to) {
  if (to.innerHTML !== from.innerHTML) to.innerHTML = from.innerHTML;
}
