// Typed moves, such as 3a. One that can mean only one thing is made at once; any other waits for Enter.

import { listedFor, move, turnStock } from "./hand.js";
import { cardsOf, is, pileNamed, piles } from "./piles.js";
import { isBusy, send } from "./sender.js";

const form = document.getElementById("typed");
export const field = form.elements.move;

/** Whether move text can begin with this key. */
export const beginsMove = (key) => piles().some((pile) => pile.dataset.pile[0] === key);

function parse(text) {
  for (const source of piles()) {
    if (!text.startsWith(source.dataset.pile)) continue;
    const rest = text.slice(source.dataset.pile.length);
    const target = rest === "h" ? piles().find((pile) => is(pile, "foundation")) : pileNamed(rest);
    if (target) return { source, target };
  }
  return {};
}

function submit() {
  const text = field.value.trim().toLowerCase();
  const { source, target } = parse(text);
  const card = source && !isBusy() && listedFor(source, target).at(-1);
  field.value = "";
  if (card) move(card, target);
  else if (source && is(source, "stock") && is(target, "waste")) turnStock();
  else if (text) send({ fields: { move: text } });
}

field.required = false;
field.addEventListener("input", () => {
  const { source, target } = parse(field.value.trim().toLowerCase());
  if (!source) return;
  // A count may follow a move between columns, unless the destination holds a card or only one card can go.
  const countMayFollow = is(source, "column") && is(target, "column") &&
    (isBusy() || (!cardsOf(target).length && listedFor(source, target).length > 1));
  if (!countMayFollow) submit();
});

field.addEventListener("beforeinput", ({ data }) => {
  // The start of the next move ends a move that was waiting for its count.
  if (data && data.toLowerCase() !== "v" && parse(field.value.toLowerCase()).source) submit();
  else if (data && /v[\da-f]$/i.test(field.value)) submit();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});

for (const type of ["focus", "blur"]) {
  field.addEventListener(type, () => form.closest("main").classList.toggle("typing", type === "focus"));
}
