// Playing with the arrows and Enter. Focus rests on a pile's button, and a cursor marks one of its cards.

import { onDrawn } from "./board.js";
import { canLift, destinationsOf, heldCard, listedFor, move, moveToBestPlace, needsPartner, pickUp, putBack, refuse, sendHome, turnStock } from "./hand.js";
import { cardsOf, is, isInTableau, labelOf, pileNamed, pileOf, piles, pressesThrough, runFrom, spotOf, table, topOf } from "./piles.js";
import { say } from "./remarks.js";
import { isBusy } from "./sender.js";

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

/** Along the row as it is seen, which the left-handed layout reverses, and on into the other row. */
function stepAlong(by) {
  const order = reachable().sort((a, b) => isInTableau(a) - isInTableau(b) || middle(a) - middle(b));
  if (order.length) focusBoard(order.at((order.indexOf(current) + by) % order.length));
}

function stepAcross(by) {
  const next = depth - by;
  if (is(current, "column") && !heldCard() && next >= 0 && canLift(cardsOf(current).at(-1 - next))) {
    depth = next;
    mark();
    say(describeRun(cursor()));
  } else {
    const others = reachable().filter((pile) => isInTableau(pile) !== isInTableau(current));
    // The other row lies above or below, as the screen has it; beside the columns, it counts as above.
    const isBelow = (pile) => (isInTableau(pile) ? current.offsetTop < pile.offsetTop + pile.offsetHeight : pile.offsetTop >= current.offsetTop + current.offsetHeight);
    const other = nearest(others);
    if (other && isBelow(other) === by > 0) focusBoard(other);
  }
}

function nearest(candidates) {
  const gap = (pile) => Math.abs(middle(pile) - middle(current));
  return candidates.sort((a, b) => gap(a) - gap(b))[0];
}

function describeRun(card) {
  const size = runFrom(card).length;
  return size > 1 ? `${size} cards from the ${labelOf(card)}` : `the ${labelOf(card)}`;
}

export function arrow(key) {
  if (!document.activeElement.matches(".spot")) focusBoard();
  else if (key === "ArrowLeft" || key === "ArrowRight") stepAlong(key === "ArrowLeft" ? -1 : 1);
  else stepAcross(key === "ArrowUp" ? -1 : 1);
}

export function readPile() {
  const cards = cardsOf(current);
  const faces = cards.filter((card) => card.dataset.card).map(labelOf);
  const hidden = (is(current, "stock") ? Number(current.dataset.size) : cards.length) - faces.length;
  say(`${labelOf(current)}: ${[...(hidden ? [`${hidden} face down`] : []), ...faces].join(", ") || "empty"}.`, "note");
}

function activate() {
  const held = heldCard();
  if (is(current, "stock") && !topOf(current)?.dataset.card) return turnStock();
  if (held && pileOf(held) !== current) {
    // Without arrow keys, as on a phone's screen reader, only a top card can be picked up; it stands for its run.
    const listed = held === topOf(pileOf(held)) && !isBusy() && listedFor(pileOf(held), current).at(-1);
    return move(listed || held, current);
  }
  if (held && destinationsOf(held).some((name) => is(pileNamed(name), "foundation"))) return sendHome(held);
  if (held) {
    putBack();
    return say("Put back.");
  }
  if (!canLift(cursor())) return refuse(cursor());
  if ("oneTap" in table && !needsPartner(cursor())) return moveToBestPlace(cursor());
  pickUp(cursor());
  const places = piles().filter((pile) => pile.classList.contains("legal")).map((pile) => labelOf(table.pairsGoTo ? topOf(pile) : pile));
  say(`Holding ${describeRun(cursor())}. ${places.length ? `It can go to: ${places.join(", ")}.` : ""}`);
}

const surface = document.querySelector("#board .surface");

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
