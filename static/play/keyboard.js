// Playing with the arrows and Enter. Focus rests on a pile's button, and a cursor marks one of its cards.

import { onDrawn } from "./board.js";
import { canLift, destinationsOf, heldCard, listedFor, move, pickUp, putBack, refuse, sendHome, turnStock } from "./hand.js";
import { cardsOf, is, labelOf, pileNamed, pileOf, piles, pressesThrough, runFrom, spotOf, topOf } from "./piles.js";
import { say } from "./remarks.js";
import { isBusy } from "./sender.js";

let current = pileNamed("1");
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
  const order = piles().toSorted((a, b) => is(a, "column") - is(b, "column") || middle(a) - middle(b));
  focusBoard(order.at((order.indexOf(current) + by) % order.length));
}

function stepAcross(by) {
  const next = depth - by;
  if (is(current, "column") && !heldCard() && next >= 0 && canLift(cardsOf(current).at(-1 - next))) {
    depth = next;
    mark();
    say(describeRun(cursor()));
  } else if (is(current, "column") === by < 0) {
    const gap = (pile) => Math.abs(middle(pile) - middle(current));
    focusBoard(piles().filter((pile) => is(pile, "column") === by > 0).sort((a, b) => gap(a) - gap(b))[0]);
  }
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
  const hidden = Number(current.dataset.count ?? cards.length - faces.length);
  say(`${labelOf(current)}: ${[...(hidden ? [`${hidden} face down`] : []), ...faces].join(", ") || "empty"}.`, "note");
}

function activate() {
  const held = heldCard();
  if (is(current, "stock")) return turnStock();
  if (held && pileOf(held) !== current) {
    // Without arrow keys, as on a phone's screen reader, only a top card can be picked up; it stands for its run.
    const listed = held === topOf(pileOf(held)) && !isBusy() && listedFor(pileOf(held), current).at(-1);
    return move(listed || held, current);
  }
  if (held && destinationsOf(held).some((name) => name.startsWith("h"))) return sendHome(held);
  if (held) {
    putBack();
    return say("Put back.");
  }
  if (!canLift(cursor())) return refuse(cursor());
  pickUp(cursor());
  const places = piles().filter((pile) => pile.classList.contains("legal")).map(labelOf);
  say(`Holding ${describeRun(cursor())}. ${places.length ? `It can go to: ${places.join(", ")}.` : ""}`);
}

const felt = document.querySelector("#board .felt");

felt.addEventListener("focusin", ({ target }) => {
  if (pileOf(target) !== current) focusBoard(pileOf(target));
});

let pressedThrough = false;
felt.addEventListener("pointerdown", (event) => { pressedThrough = pressesThrough(event); });

// Enter and Space arrive as a click with no pointer behind it. Real pointers are left to pointer.js.
felt.addEventListener("click", (event) => {
  event.preventDefault();
  if ((event.detail > 0 && !pressedThrough) || !event.target.matches("button.spot")) return;
  if (pileOf(event.target) !== current) focusBoard(pileOf(event.target));
  activate();
});

onDrawn(mark);
mark();
