// The cards that the player holds. Dragging, clicking and the keyboard all pick up and put down through here.

import { modelOf, onDrawn, shownPile, state } from "./board.js";
import { cardsOf, is, labelOf, ofKind, pileNamed, pileOf, piles, runFrom, table, topOf } from "./piles.js";
import { say } from "./remarks.js";
import { isBusy, send } from "./sender.js";

const LONGEST_RUN = 13;
let held = null;
let heldFrom = null;
let lifted = [];

export const heldCard = () => held;
export const canPlay = () => state().allowed.includes("move") && !document.querySelector("[data-halt]");
export const destinationsOf = (card) => modelOf(card).to ?? [];

/** While a move is on its way the server's list is out of date, so any card in reach may be tried. */
export function canLift(card) {
  if (!card?.dataset.card || !canPlay()) return false;
  if (!isBusy()) return Boolean(modelOf(card).to);
  return runFrom(card).length <= (is(pileOf(card), "column") ? LONGEST_RUN : 1);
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
  const homes = ofKind("foundation");
  const ofSuit = homes.find((home) => home.dataset.suit === card.dataset.card[1]);
  return homes.find((home) => destinationsOf(card).includes(home.dataset.pile)) ?? ofSuit ?? pile;
}

export const isListed = (card, pile) => destinationsOf(card).includes(landing(card, pile).dataset.pile);

/** The cards of one pile that the server lists for another, top card last. */
export const listedFor = (source, target) => cardsOf(source).filter((card) => canLift(card) && isListed(card, target));

/** Move a card to a pile, or with none to its best place. The server gives the reason if it cannot go. */
export function move(card, pile, fields) {
  const intent = { card: card.dataset.card, size: runFrom(card).length, source: pileOf(card).dataset.pile, fields };
  if (pile) Object.assign(intent, { target: landing(card, pile).dataset.pile, isUnlikely: !isBusy() && !isListed(card, pile) });
  putBack();
  send(intent);
}

export function sendHome(card) {
  const [home] = ofKind("foundation");
  // Where runs leave by themselves, no single card goes home: the best place is meant.
  if (home && !home.dataset.count) move(card, home);
  else moveToBestPlace(card);
}

export function moveToBestPlace(card) {
  const only = pileNamed(shownPile(pileOf(card)).playsTo);
  if (modelOf(card).tap || isBusy()) move(card);
  // The server says why it cannot go there.
  else if (only) move(card, only);
  else refuse(card);
}

/** Whether a tap on this card picks it up, since it needs a partner. */
export const needsPartner = (card) => Boolean(table.pairsGoTo) && !modelOf(card).tap;

export function turnStock() {
  const [stock] = ofKind("stock");
  putBack();
  if (!stock || !canPlay()) return;
  // Only a card that goes to one pile can be shown before the server answers.
  send({ source: stock.dataset.pile, fields: { move: table.turnText }, isUnseen: !(stock.dataset.playsTo && topOf(stock)) });
}

export function refuse(card) {
  if (card?.dataset.card && canPlay()) say(`The ${labelOf(card)} cannot move now.`, "refusal");
}

function light() {
  const run = held ? runFrom(held) : [];
  const destinations = held && (!isBusy() || table.pairsGoTo) ? destinationsOf(held) : [];
  for (const pile of piles()) pile.classList.toggle("legal", destinations.includes(pile.dataset.pile) && !shownPile(pile).isTouched);
  for (const card of new Set([...lifted, ...run])) card.classList.toggle("held", run.includes(card));
  lifted = run;
}

onDrawn(() => {
  if (held && (pileOf(held) !== heldFrom || !canPlay())) held = null;
  light();
});
