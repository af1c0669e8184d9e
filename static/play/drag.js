// Carrying the held cards under the pointer, and choosing the pile that they drop on.

import { draw, onDrawn } from "./board.js";
import { heldCard, isListed, landing, move, pickUp, putBack, turnStock } from "./hand.js";
import { land } from "./motion.js";
import { dealer, isGone, pileOf, piles, restingPlace, runFrom } from "./piles.js";
import { isBusy } from "./route.js";

let drag = null;

export const isDragging = () => drag !== null;

/** `anchor` is the point where the card was pressed. */
export function startDrag(card, anchor) {
  pickUp(card);
  drag = { card, run: runFrom(card), anchor, pointer: anchor, origin: restingPlace(card), slip: { x: 0, y: 0 } };
  // Measured once, so that no frame of the drag has to wait for layout.
  const corner = pileOf(card).offsetParent.getBoundingClientRect();
  const face = card.firstElementChild.getBoundingClientRect();
  drag.face = { x: corner.x + drag.origin.x, y: corner.y + drag.origin.y, width: face.width, height: face.height };
  drag.boxes = piles().filter((pile) => !isGone(pile)).map((pile) => [pile, pile.getBoundingClientRect()]);
  for (const each of drag.run) {
    land(each);
    each.classList.add("dragged");
  }
}

export function dragTo(pointer) {
  drag.pointer = pointer;
  const [x, y] = [pointer.x - drag.anchor.x + drag.slip.x, pointer.y - drag.anchor.y + drag.slip.y];
  for (const card of drag.run) card.style.translate = `${x}px ${y}px`;
  const pile = destination();
  aimAt(pile && !isBusy() && isListed(drag.card, pile) ? landing(drag.card, pile) : null);
}

export function drop() {
  const [card, pile] = [drag.card, destination()];
  if (!pile) return cancelDrag();
  letGo();
  // A stock's card that is put on the waste, and makes no pair there, turns the stock.
  const isTurn = pileOf(card) === dealer && dealer.dataset.playsTo === pile.dataset.pile && !isListed(card, pile);
  if (isTurn) turnStock();
  else move(card, pile);
}

export function cancelDrag() {
  letGo();
  putBack();
  draw();
}

function letGo() {
  aimAt(null);
  for (const card of drag.run) card.classList.remove("dragged");
  drag = null;
}

function aimAt(pile) {
  if (drag.aimed === pile) return;
  drag.aimed?.classList.remove("aimed");
  pile?.classList.add("aimed");
  drag.aimed = pile;
}

/** The legal pile that the card most overlaps; failing that any pile, so that the server can say why not. */
function destination() {
  const { card, face, anchor, pointer } = drag;
  const [left, top] = [face.x + pointer.x - anchor.x, face.y + pointer.y - anchor.y];
  const overlap = (box) =>
    Math.max(0, Math.min(left + face.width, box.right) - Math.max(left, box.left)) *
    Math.max(0, Math.min(top + face.height, box.bottom) - Math.max(top, box.top));
  const touched = drag.boxes
    .map(([pile, box]) => [pile, overlap(box)])
    .filter(([, area]) => area > 0)
    .sort((a, b) => b[1] - a[1])
    .map(([pile]) => pile);
  // A card that is still mostly over its own pile is being put back.
  if (touched[0] === pileOf(card)) return null;
  return (!isBusy() && touched.find((pile) => isListed(card, pile))) || touched[0];
}

// A reply can arrive in mid-drag, and send dragged cards home or shift their column.
onDrawn(() => {
  if (!drag) return;
  if (heldCard() !== drag.card) return cancelDrag();
  const gone = drag.run.splice(runFrom(drag.card).length);
  for (const card of gone) card.classList.remove("dragged");
  if (gone.length) return draw();
  const place = restingPlace(drag.card);
  drag.slip = { x: drag.origin.x - place.x, y: drag.origin.y - place.y };
  dragTo(drag.pointer);
});
