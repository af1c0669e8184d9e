// The board on the page: what the server last sent, with the moves that are still on their way laid over it.
// Card elements are kept from one board to the next, because drawing a face is the costly part.

import { elementsOf } from "../common/posting.js";
import { emptied, project, readBoard } from "./model.js";
import { animateChanges, setOff, survey, wasDropped } from "./motion.js";
import { cardsOf, layout, pileOf, piles, spotOf } from "./piles.js";

const FRAME = 8; // the milliseconds of one that scripts can have
const wrapper = document.getElementById("board");
const live = wrapper.firstElementChild;
// The card of the model that each element shows.
const models = new WeakMap();
let truth = readBoard(live);
let drawn = truth;
let pending = () => [];
let drawTime = FRAME + 1; // slow, until a move has shown otherwise
let isBehind = false;
let isCovered = false;
let notice = live.querySelector(".notice").cloneNode(true);

/** The data attributes of the latest board from the server; under a pause that it has yet to hear of, those of a pause. */
export const state = () => (isCovered ? { ...truth.state, allowed: "resume give-up" } : truth.state);
export const modelOf = (card) => models.get(card);
/** A pile as it is shown. */
export const shownPile = (pile) => drawn.piles.get(pile.dataset.pile);
export const onBoard = (listener) => wrapper.addEventListener("board", listener);
export const onDrawn = (listener) => wrapper.addEventListener("drawn", listener);
export const overlay = (intents) => { pending = intents; };

for (const pile of piles()) cardsOf(pile).forEach((card, index) => models.set(card, shownPile(pile).cards[index]));

/** Take a board that the server has sent. Its cards are shown by the next `draw`. */
export function accept(sent) {
  const before = state();
  truth = readBoard(sent);
  sent.querySelectorAll("[data-pile]").forEach((pile, index) => updateSpot(piles()[index], spotOf(pile)));
  copyAttributes(sent, live);
  copyAttributes(sent.querySelector(".layout"), live.querySelector(".layout"));
  for (const selector of [".stats", ".guide"]) copyContents(sent.querySelector(selector), live.querySelector(selector));
  notice = sent.querySelector(".notice");
  const [turn, sentTurn] = [live, sent].map((board) => board.querySelector(".turn"));
  if (turn && turn.tagName !== sentTurn.tagName) turn.replaceWith(sentTurn);
  announce(before);
}

/** Put the cards away, or bring them back, ahead of the server. They follow with the next `draw`. */
export function cover(isWanted) {
  if (isWanted === isCovered) return;
  const before = state();
  isCovered = isWanted;
  truth.state = { ...truth.state, tone: "" };
  // The piles' buttons name their top cards, and a guide names others.
  for (const part of live.querySelectorAll(".layout, .guide")) part.toggleAttribute("inert", isCovered);
  announce(before);
}

function announce(before) {
  copyContents(isCovered ? document.getElementById("paused") : notice, live.querySelector(".notice"));
  wrapper.dispatchEvent(new CustomEvent("board", { detail: { before } }));
}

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
  const last = drawn;
  drawn = isCovered ? emptied(truth) : project(truth, pending(), layout.pairsGoTo);
  const changed = piles().filter((pile) => differs(last.piles.get(pile.dataset.pile), shownPile(pile)) || cardsOf(pile).some(wasDropped));

  const before = survey(changed);
  const spare = new Set(before.cards.keys());
  const claim = ({ code }, candidates) => {
    const found = candidates.find((card) => spare.has(card) && card.dataset.card === code);
    spare.delete(found);
    return found;
  };
  // Cards that stay put are claimed first, so that of two twins the right one moves.
  const stayed = changed.map((pile) => shownPile(pile).cards.map((model, index) => claim(model, cardsOf(pile).slice(index, index + 1))));
  changed.forEach((pile, place) => shownPile(pile).cards.forEach((model, index) => { stayed[place][index] ??= claim(model, cardsOf(pile)); }));
  const placed = changed.map((pile, place) => shownPile(pile).cards.map((model, index) => {
    const card = stayed[place][index] ?? (model.code && claim(model, [...spare]));
    return mark(card || document.adoptNode(elementsOf(model.markup).firstElementChild), model);
  }));
  for (const card of spare) card.remove();
  changed.forEach((pile, place) => {
    arrange(pile, placed[place]);
    const { size, count } = shownPile(pile);
    Object.assign(pile.dataset, count === undefined ? { size } : { size, count });
  });
  animateChanges(before, [...spare]);
  wrapper.dispatchEvent(new Event("drawn"));
}

function differs(before, after) {
  const isSame = (card, other) => card.markup === other.markup && card.isTurning === other.isTurning && card.isWaiting === other.isWaiting;
  return before.size !== after.size || before.cards.length !== after.cards.length || !before.cards.every((card, index) => isSame(card, after.cards[index]));
}

function mark(card, model) {
  models.set(card, model);
  for (const [name, value] of Object.entries(model.marks)) {
    if (value === null) card.removeAttribute(name);
    else if (card.getAttribute(name) !== value) card.setAttribute(name, value);
  }
  card.classList.toggle("turning", Boolean(model.isTurning));
  card.classList.toggle("waiting", Boolean(model.isWaiting));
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
function updateSpot(pile, sent) {
  if (spotOf(pile).tagName !== sent.tagName) spotOf(pile).replaceWith(document.importNode(sent, true));
  copyAttributes(sent, spotOf(pile));
  copyContents(sent, spotOf(pile));
}

function copyAttributes(from, to) {
  for (const { name, value } of from.attributes) if (to.getAttribute(name) !== value) to.setAttribute(name, value);
  for (const { name } of [...to.attributes]) if (name.startsWith("data-") && !from.hasAttribute(name)) to.removeAttribute(name);
}

function copyContents(from, to) {
  if (to.innerHTML.trim() !== from.innerHTML.trim()) to.innerHTML = from.innerHTML;
}
