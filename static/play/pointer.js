// Mouse, pen and touch: a press becomes a drag, a click, a double click or a peek.

import { cancelDrag, dragTo, drop, isDragging, startDrag } from "./drag.js";
import { modelOf } from "./board.js";
import { canLift, fetchTo, heldCard, isListed, move, moveToBestPlace, needsChoice, pickUp, putBack, refuse, sendHome, turnStock } from "./hand.js";
import { cardsOf, dealer, isAtHome, isGone, layout, pileOf, piles, pressesThrough, restingPlace, spotOf, surface, topOf, turnsAtAPress } from "./piles.js";
import { isBusy } from "./route.js";

const DRAG_AFTER = { mouse: 4, other: 9 }; // pixels
const HOLD_TO_PEEK = 450;
const PEEK_LINGERS = 900;
const DOUBLE_CLICK = 450;
const DOUBLE_TAP = 400;

let press = null;
let lastClick = null;
let peekTimer;

const pointOf = (event) => ({ x: event.clientX, y: event.clientY });
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** What is under the pointer once the cards have landed, so that a card in flight gets in nobody's way. */
function pointedAt(event) {
  const corner = piles()[0].offsetParent.getBoundingClientRect();
  const [x, y] = [event.clientX - corner.x, event.clientY - corner.y];
  const covers = (left, top, { offsetWidth, offsetHeight }) =>
    x >= left && x <= left + offsetWidth && y >= top && y <= top + offsetHeight;
  // In a pattern the later piles lie on top, and one that is empty covers nothing.
  const pile = piles().findLast((each) => covers(each.offsetLeft, each.offsetTop, each) && !isGone(each));
  const resting = pile && cardsOf(pile).findLast((card) => covers(restingPlace(card).x, restingPlace(card).y, spotOf(pile)));
  const flying = !resting && !heldCard() && !(pile && pile === dealer) && event.target.closest(".card");
  return flying ? { pile: pileOf(flying), card: flying } : { pile, card: resting };
}

function peek(card) {
  clearTimeout(peekTimer);
  surface.querySelector(".peeked")?.classList.remove("peeked");
  if (card?.dataset.card) card.classList.add("peeked");
}

surface.addEventListener("pointerdown", (event) => {
  if (!event.isPrimary || pressesThrough(event) || event.target.closest(".turn")) return;
  if (isDragging()) cancelDrag();
  press = { ...pointedAt(event), point: pointOf(event), peeking: event.button !== 0 };
  peek(press.peeking ? press.card : null);
  if (!press.peeking && press.card?.dataset.card && (press.card !== topOf(press.pile) || (press.pile.dataset.vanishes && !canLift(press.card)))) {
    peekTimer = setTimeout(() => {
      press.peeking = true;
      peek(press.card);
    }, HOLD_TO_PEEK);
  }
});

addEventListener("pointermove", (event) => {
  if (!press || !event.isPrimary) return;
  if (!isDragging() && !press.strayed) {
    if (distance(press.point, pointOf(event)) < (DRAG_AFTER[event.pointerType] ?? DRAG_AFTER.other)) return;
    press.strayed = true;
    peek(null);
    if (event.buttons === 1 && pileOf(press.card ?? surface) === press.pile && canLift(press.card)) {
      startDrag(press.card, press.point);
    }
  }
  if (isDragging()) dragTo(pointOf(event));
});

addEventListener("pointerup", (event) => {
  if (!press || !event.isPrimary) return;
  const ended = press;
  press = null;
  clearTimeout(peekTimer);
  if (isDragging()) {
    lastClick = null;
    drop();
  } else if (ended.peeking) peekTimer = setTimeout(peek, PEEK_LINGERS);
  else if (!ended.strayed || (ended.pile && turnsAtAPress(ended.pile))) click(ended, event);
  else if (!canLift(ended.card)) refuse(ended.card);
});

addEventListener("pointercancel", () => {
  press = null;
  peek(null);
  if (isDragging()) cancelDrag();
});

surface.addEventListener("contextmenu", (event) => event.preventDefault());

function click({ pile, card, point }, { pointerType, timeStamp }) {
  const previous = lastClick;
  const since = previous && distance(previous.point, point) < 12 ? timeStamp - previous.timeStamp : Infinity;
  const { tap } = document.documentElement.dataset;
  const held = heldCard();
  lastClick = { point, timeStamp, moved: false };
  if (!pile) return putBack();
  if (turnsAtAPress(pile)) return turnStock();
  // The second half of a double click must not play the card that the first half uncovered.
  if (previous?.moved && since < DOUBLE_TAP && previous.card !== card && (previous.pile === pile || pile.dataset.row)) return;
  // A card that is no partner of the one held is picked in its place.
  const picksAnother = layout.oneTap && held && canLift(card) && !isBusy() && !isListed(held, pile) && modelOf(card).to.length > 0;
  if (held && pileOf(held) !== pile && !picksAnother) {
    Object.assign(lastClick, { moved: Boolean(layout.oneTap), card, pile });
    return move(held, pile);
  }
  if (held && held === (card ?? topOf(pile))) {
    if (since < DOUBLE_CLICK && held === topOf(pile) && !isAtHome(pile) && !layout.oneTap) return sendHome(held);
    return putBack();
  }
  if (!held && fetchTo(pile)) return Object.assign(lastClick, { moved: true, pile });
  const taps = layout.oneTap || tap === "always" || (tap === "touch" && pointerType === "touch");
  const chosen = card ?? (taps ? null : topOf(pile));
  if (!canLift(chosen)) {
    putBack();
    refuse(chosen);
  } else if (taps && !needsChoice(chosen)) {
    Object.assign(lastClick, { moved: true, card, pile });
    moveToBestPlace(chosen);
  } else pickUp(chosen);
}
