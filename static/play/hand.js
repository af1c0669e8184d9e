// The cards that the player holds. Dragging, clicking and the keyboard all pick up and put down through here.

import { gettext } from "../common/words.js";
import { modelOf, onDrawn, shownPile, state } from "./board.js";
import { cardsOf, dealer, isInTableau, isSpread, labelOf, layout, pileNamed, pileOf, piles, runFrom, topOf } from "./piles.js";
import { say } from "./remarks.js";
import { isBusy, send } from "./route.js";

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
  return isSpread(pileOf(card)) || card === topOf(pileOf(card));
}

export function pickUp(card) {
  [held, heldFrom] = [card, pileOf(card)];
  light();
}

export function putBack() {
  held = null;
  light();
}

/** The pile where a card aimed at this one would land: a pile for one suit stands for the right one. */
export function landing(card, pile) {
  if (!pile.dataset.suit) return pile;
  const homes = piles().filter((each) => each.dataset.suit);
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

/** The piles at home that the server lists for a card. */
export const homesFor = (card) => destinationsOf(card).map(pileNamed).filter((pile) => pile.dataset.alias);

export function sendHome(card) {
  const listed = homesFor(card);
  const home = listed[0] ?? piles().find((pile) => pile.dataset.alias);
  // The card stays in the hand, with both piles lit, for the player to choose.
  if (listed.length > 1) say(gettext("More than one pile takes the {label}. Choose one.", { label: labelOf(card) }), "note");
  else if (home) move(card, home);
  // Where runs leave by themselves, no single card goes home: the best place is meant.
  else moveToBestPlace(card);
}

export function moveToBestPlace(card) {
  const only = pileNamed(shownPile(pileOf(card)).playsTo);
  if (modelOf(card).tap || isBusy()) move(card);
  // The server says why it cannot go there.
  else if (only) move(card, only);
  else refuse(card);
}

/** Whether a tap on this card only picks it up, since the player must choose its partner or its place. */
export const needsChoice = (card) => !modelOf(card).tap && Boolean(layout.pairsGoTo || (layout.oneTap && destinationsOf(card).length));

/** Where a click plays a card, one on an empty place fetches the only card that fits. Returns whether it did. */
export function fetchTo(pile) {
  const fitting = layout.oneTap && !topOf(pile) && !isBusy() ? piles().flatMap((source) => listedFor(source, pile)) : [];
  const isFetched = fitting.length === 1 && isInTableau(pile);
  if (isFetched) move(fitting[0], pile);
  return isFetched;
}

export function turnStock() {
  putBack();
  if (!dealer || !canPlay()) return;
  // Only a card that goes to one pile can be shown before the server answers.
  const { pile, turns, playsTo } = dealer.dataset;
  send({ source: pile, fields: { move: turns }, isUnseen: !(playsTo && topOf(dealer)) });
}

export function refuse(card) {
  if (card?.dataset.card && canPlay()) say(gettext("The {label} cannot move now.", { label: labelOf(card) }), "refusal");
}

function light() {
  const run = held ? runFrom(held) : [];
  const destinations = held && (!isBusy() || layout.pairsGoTo) ? destinationsOf(held) : [];
  for (const pile of piles()) pile.classList.toggle("legal", destinations.includes(pile.dataset.pile) && !shownPile(pile).isTouched);
  for (const card of new Set([...lifted, ...run])) card.classList.toggle("held", run.includes(card));
  lifted = run;
}

onDrawn(() => {
  if (held && (pileOf(held) !== heldFrom || !canPlay())) held = null;
  light();
});
