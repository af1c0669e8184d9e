// The cards that the player holds. Dragging, clicking and the keyboard all pick up and put down through here.

import { onDrawn, state } from "./board.js";
import { cardsOf, is, labelOf, pileOf, piles, runFrom } from "./piles.js";
import { say } from "./remarks.js";
import { isBusy, send } from "./sender.js";

const LONGEST_WRITTEN_RUN = 15;
let held = null;
let heldFrom = null;
let lifted = [];

export const heldCard = () => held;
export const canPlay = () => state().allowed.includes("move") && !document.querySelector("[data-halt]");
export const destinationsOf = (card) => card.dataset.to?.split(" ") ?? [];

/** While a move is on its way the server's list is out of date, so any card in reach may be tried. */
export function canLift(card) {
  if (!card?.dataset.card || !canPlay()) return false;
  if (!isBusy()) return "to" in card.dataset;
  return runFrom(card).length <= (is(pileOf(card), "column") ? LONGEST_WRITTEN_RUN : 1);
}

export function pickUp(card) {
  [held, heldFrom] = [card, pileOf(card)];
  light();
}

export function putBack() {
  held = null;
  light();
}

/** The pile where a card aimed at this one would land: any foundation stands for the right one. */
export function landing(card, pile) {
  if (!is(pile, "foundation")) return pile;
  const homes = piles().filter((each) => is(each, "foundation"));
  const ofSuit = homes.filter((home) => home.dataset.pile[1] === card.dataset.card[1].toLowerCase());
  return homes.find((home) => destinationsOf(card).includes(home.dataset.pile)) ?? ofSuit[0];
}

export const isListed = (card, pile) => destinationsOf(card).includes(landing(card, pile).dataset.pile);

/** The cards of one pile that the server lists for another, top card last. */
export const listedFor = (source, target) => cardsOf(source).filter((card) => canLift(card) && isListed(card, target));

/** Move a card to a pile, or with none to its best place. The server gives the reason if it cannot go. */
export function move(card, pile) {
  const intent = { card: card.dataset.card, size: runFrom(card).length, source: pileOf(card).dataset.pile };
  if (pile) Object.assign(intent, { target: landing(card, pile).dataset.pile, unlikely: !isBusy() && !isListed(card, pile) });
  putBack();
  send(intent);
}

export const sendHome = (card) => move(card, piles().find((pile) => is(pile, "foundation")));

export function moveToBestPlace(card) {
  if (isBusy() || card.dataset.tap) move(card);
  else refuse(card);
}

export function turnStock() {
  putBack();
  if (canPlay()) send({ source: "s", target: "w" });
}

export function refuse(card) {
  if (card?.dataset.card && canPlay()) say(`The ${labelOf(card)} cannot move now.`, "refusal");
}

function light() {
  const run = held ? runFrom(held) : [];
  const destinations = held && !isBusy() ? destinationsOf(held) : [];
  for (const pile of piles()) pile.classList.toggle("legal", destinations.includes(pile.dataset.pile));
  for (const card of new Set([...lifted, ...run])) card.classList.toggle("held", run.includes(card));
  lifted = run;
}

onDrawn(() => {
  if (held && (pileOf(held) !== heldFrom || !canPlay())) held = null;
  light();
});
