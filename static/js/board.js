// The board on the page: what the server last sent, with the moves that are still on their way laid over it.
// Card elements are kept from one board to the next, because drawing a face is the costly part.

import { animateChanges, survey } from "./motion.js";
import { cardsOf, indexOfCard, pileNamed, piles, pileOf } from "./piles.js";

const wrapper = document.getElementById("board");
const live = wrapper.firstElementChild;
let truth = document.implementation.createHTMLDocument().importNode(live, true);
let pending = () => [];

/** The data attributes of the latest board from the server. */
export const state = () => truth.dataset;
/** A pile as the server last sent it. */
export const truePile = (name) => truth.querySelector(`[data-pile="${name}"]`);
export const onBoard = (listener) => wrapper.addEventListener("board", listener);
export const onDrawn = (listener) => wrapper.addEventListener("drawn", listener);
export const overlay = (intents) => { pending = intents; };

htmx.defineExtension("keep-cards", {
  isInlineSwap: () => false,
  handleSwap(style, _target, fragment) {
    if (style !== "keep-cards") return false;
    const before = { ...state() };
    truth = fragment.querySelector(".board");
    copyAttributes(truth, live);
    for (const selector of [".reach", ".layout"]) {
      live.querySelector(selector).className = truth.querySelector(selector).className;
    }
    for (const selector of [".stats", ".notice"]) copyContents(truth.querySelector(selector), live.querySelector(selector));
    wrapper.dispatchEvent(new CustomEvent("board", { detail: { before } }));
    return [];
  },
});

/** Bring the cards on the page into line with the true board and the pending moves. */
export function draw() {
  const wanted = new Map(piles().map((pile) => [pile, cardsOf(truePile(pile.dataset.pile))]));
  const turning = new Set();
  for (const intent of pending()) anticipate(intent, wanted, turning);

  const before = survey();
  const spare = new Set(before.cards.keys());
  const claim = (model, candidates) => {
    const found = candidates.find((card) => spare.has(card) && card.dataset.card === model.dataset.card);
    spare.delete(found);
    return found;
  };
  // Cards that stay put are claimed first, so that of two twins the right one moves.
  const kept = new Map([...wanted].map(([pile, models]) => {
    const present = cardsOf(pile);
    return [pile, models.map((model) => claim(model, present))];
  }));
  for (const [pile, models] of wanted) {
    const cards = models.map((model, index) => {
      const card = kept.get(pile)[index] ?? (model.dataset.card && claim(model, [...spare]));
      return mark(card || document.importNode(model, true), model, turning.has(model));
    });
    kept.set(pile, cards);
  }
  for (const card of spare) card.remove();
  for (const [pile, cards] of kept) arrange(pile, cards);
  animateChanges(before, [...spare]);
  wrapper.dispatchEvent(new Event("drawn"));
}

function anticipate(intent, wanted, turning) {
  const [source, target] = [intent.source, intent.target].map((name) => wanted.get(pileNamed(name)));
  if (!source || !target || intent.unlikely) return;
  if (!intent.card) {
    if (!source.length) return;
    const back = source.at(-1).cloneNode(true);
    turning.add(back);
    target.push(back);
    return;
  }
  const index = indexOfCard(source, intent);
  if (index < 0) return;
  target.push(...source.splice(index));
  if (source.length && !source.at(-1).dataset.card) turning.add(source.at(-1));
}

function mark(card, model, turning) {
  for (const key of ["to", "tap", "needed"]) {
    if (model.dataset[key] === undefined) delete card.dataset[key];
    else if (card.dataset[key] !== model.dataset[key]) card.dataset[key] = model.dataset[key];
  }
  card.classList.toggle("turning", turning);
  return card;
}

function arrange(pile, cards) {
  const model = truePile(pile.dataset.pile);
  if (model.dataset.count) pile.dataset.count = model.dataset.count;
  if (pile.firstElementChild.tagName !== model.firstElementChild.tagName) {
    pile.firstElementChild.replaceWith(document.importNode(model.firstElementChild, true));
  }
  copyAttributes(model.firstElementChild, pile.firstElementChild);
  copyContents(model.firstElementChild, pile.firstElementChild);
  let previous = pile.firstElementChild;
  for (const card of cards) {
    if (pileOf(card) !== pile || !(previous.compareDocumentPosition(card) & Node.DOCUMENT_POSITION_FOLLOWING)) {
      previous.after(card);
    }
    previous = card;
  }
}

function copyAttributes(from, to) {
  for (const { name, value } of from.attributes) if (to.getAttribute(name) !== value) to.setAttribute(name, value);
}

function copyContents(from, to) {
  if (to.innerHTML !== from.innerHTML) to.innerHTML = from.innerHTML;
}
