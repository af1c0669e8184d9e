// Verdicts and arrows over the cards, drawn from the page's lists of moves.

import { onDrawn } from "../play/board.js";
import { heldCard } from "../play/hand.js";
import { cardsOf, pileNamed, pileOf, restingPlace, spotOf, topOf } from "../play/piles.js";

const layout = document.querySelector("#board .layout");
const layer = Object.assign(document.createElement("div"), { className: "annotations", ariaHidden: "true" });
const listed = (selector) => [...document.querySelectorAll(selector)].map((each) => each.dataset);
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const cardOf = ({ source, size }) => cardsOf(pileNamed(source)).at(-Math.max(size, 1));

/** The part of a card that shows, or the place of an empty pile. */
function boxOf(pile, card = topOf(pile)) {
  const { offsetWidth: width, offsetHeight: whole } = spotOf(pile);
  const { x, y } = card ? restingPlace(card) : { x: pile.offsetLeft, y: pile.offsetTop };
  const isCovered = card && card !== topOf(pile);
  return { x, y, width, isCovered, height: isCovered ? restingPlace(card.nextElementSibling).y - y : whole };
}

function chips({ x, y, width, height, isCovered }, moves, namesTargets) {
  const stack = element("div", { className: isCovered ? "chips covered" : "chips" });
  // The foot of a stock has its button and its count.
  stack.classList.toggle("on-stock", moves.some(({ target }) => !target));
  Object.assign(stack.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  for (const { kind, short, onto } of moves) {
    const chip = stack.appendChild(element("span", { textContent: short }));
    chip.dataset.kind = kind;
    if (namesTargets && onto) chip.prepend(element("i", { textContent: onto }));
  }
  return stack;
}

/** A held card's verdicts go on its destinations. A card that is partly covered has room for only its best. */
function verdicts() {
  const held = heldCard();
  const moves = listed(".options [data-source]:not([hidden])").sort((a, b) => a.rank - b.rank);
  if (held) {
    const all = listed(".options [data-source]").filter(({ target }) => target);
    const pairs = all.filter(({ target, pair }) => pair && pileNamed(target) === pileOf(held));
    const ends = [...all.filter((move) => cardOf(move) === held).map((move) => [move.target, move]), ...pairs.map((move) => [move.source, move])];
    return ends.filter(([name]) => pileNamed(name)).map(([name, move]) => chips(boxOf(pileNamed(name)), [move], false));
  }
  const byCard = new Map();
  for (const move of moves) {
    const card = cardOf(move) ?? spotOf(pileNamed(move.source));
    byCard.set(card, [...(byCard.get(card) ?? []), move]);
  }
  return [...byCard].map(([card, own]) => {
    const box = boxOf(pileOf(card), card.matches(".card") ? card : undefined);
    return chips(box, box.isCovered ? own.slice(0, 1) : own, own.length > 1 && !box.isCovered);
  });
}

function arrowPath(move) {
  const from = boxOf(pileNamed(move.source), cardOf(move));
  const target = pileNamed(move.target);
  // A turn of the stock goes nowhere, so the stock is ringed.
  if (!target) {
    const out = move.arrow === "better" ? 7 : 3;
    return `M${from.x - out} ${from.y - out}h${from.width + 2 * out}v${from.height + 2 * out}h${-from.width - 2 * out}z`;
  }
  const middle = ({ x, y, width, height }) => [x + width / 2, y + Math.min(height / 2, width * 0.55)];
  const [[x, y], [toX, toY]] = [middle(from), middle(boxOf(target))];
  const [angle, head] = [Math.atan2(toY - y, toX - x), Math.max(from.width / 4, 11)];
  const barb = (turn) => `${toX - head * Math.cos(angle + turn)} ${toY - head * Math.sin(angle + turn)}`;
  return `M${x} ${y}L${toX} ${toY}M${barb(0.5)}L${toX} ${toY}L${barb(-0.5)}`;
}

function arrows() {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  for (const move of listed(".stats [data-arrow]")) {
    const path = svg.appendChild(document.createElementNS(svg.namespaceURI, "path"));
    path.setAttribute("d", arrowPath(move));
    path.dataset.kind = move.arrow;
  }
  return svg;
}

/** Nothing is drawn while `isAhead()`: the cards have then moved on from what the lists describe. */
export function annotate(isAhead) {
  const redraw = () => layer.replaceChildren(...(isAhead() ? [] : [arrows(), ...verdicts()]));
  let held = null;
  layout.append(layer);
  onDrawn(redraw);
  new ResizeObserver(redraw).observe(layout);
  new MutationObserver(() => {
    if (held !== (held = heldCard())) redraw();
  }).observe(layout, { subtree: true, attributeFilter: ["class"] });
}
