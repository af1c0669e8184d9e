// Typed moves, such as 3a. One that can mean only one thing is made at once; any other waits for Enter.

import { onDrawn } from "./board.js";
import { destinationsOf, listedFor, move, turnStock } from "./hand.js";
import { cardsOf, is, ofKind, pileNamed, piles, table, topOf } from "./piles.js";
import { extendLastMove, isBusy, send } from "./sender.js";

const form = document.getElementById("typed");
export const field = form.elements.move;
const namesCards = "namesCards" in table;
const CARD = /(10|[2-9atjqk])([cdhs])/g;
// What every foundation's name begins with, which stands for whichever takes the card.
const anyHome = ofKind("foundation")[0]?.dataset.pile[0];
// A move that could mean only one thing is made before its count is typed.
let countOfLastMove = "";

/** Whether move text can begin with this key. */
export function beginsMove(key) {
  return key === table.turnText[0] || (namesCards ? /^[1-9ajqk]$/.test(key) : piles().some((pile) => pile.dataset.pile[0] === key));
}

/** What the text names: { source, target } as piles, and whether it is whole or a count may follow. */
function parse(text) {
  if (text === table.turnText) return { isTurn: true, isWhole: true };
  return namesCards ? parseCards(text) : parsePiles(text);
}

function parsePiles(text) {
  for (const source of piles()) {
    if (!text.startsWith(source.dataset.pile)) continue;
    const rest = text.slice(source.dataset.pile.length);
    const target = rest === anyHome ? ofKind("foundation")[0] : pileNamed(rest);
    if (!target) continue;
    // A count may follow a move to an empty column, unless only one card can go.
    const mayCount = is(source, "column") && is(target, "column") && !cardsOf(target).length;
    return { source, target, isWhole: !mayCount || (!isBusy() && listedFor(source, target).length < 2) };
  }
  return { isWhole: /v[\da-f]$/.test(text) };
}

function parseCards(text) {
  const codes = [...text.matchAll(CARD)].map(([, rank, suit]) => (rank.replace("10", "t") + suit).toUpperCase());
  const [source, partner] = codes.map((code) => piles().find((pile) => topOf(pile)?.dataset.card === code));
  const alone = source && pileNamed(table.pairsGoTo ? destinationsOf(topOf(source)).find((name) => name === table.pairsGoTo) : source.dataset.playsTo);
  const isWhole = codes.length > 1 || Boolean(alone) || (codes.length === 1 && !table.pairsGoTo);
  return { source, target: codes.length > 1 ? partner : alone, isWhole };
}

function submit(typed) {
  // A page that is behind may not have known that the column would be empty, and a count follow.
  const needless = countOfLastMove;
  countOfLastMove = "";
  if (typed === needless || (/^v[\da-f]$/.test(typed) && extendLastMove(typed))) return;
  const text = namesCards ? typed.replace(/([cdhs])((?:10|[2-9atjqk])[cdhs])$/, "$1+$2") : typed;
  const { source, target, isTurn } = parse(text);
  const listed = source && target && listedFor(source, target).at(-1);
  if (isTurn) turnStock();
  else if (listed && !isBusy()) {
    countOfLastMove = `v${(cardsOf(source).length - cardsOf(source).indexOf(listed)).toString(16)}`;
    move(listed, target);
  }
  // The server decides how many cards go, so the run shown meanwhile is a guess.
  else if (source && target && topOf(source)?.dataset.card && isBusy()) move(listed || topOf(source), target, { move: text });
  else if (text) send({ fields: { move: text } });
}

/** Make each whole move in the field, which may hold several if they were pasted. */
function takeMoves(isFinal) {
  let pending = "";
  const typed = field.value.toLowerCase().replace(/\s*\+\s*/g, "+");
  field.value = "";
  for (const letter of typed) {
    const isSpace = /[\s,]/.test(letter);
    // The start of the next move ends a move that was waiting for its count.
    if (pending && (isSpace || (letter !== "v" && !namesCards && parse(pending).source))) {
      submit(pending);
      pending = "";
    }
    if (!isSpace) pending += letter;
    if (pending && parse(pending).isWhole) {
      submit(pending);
      pending = "";
    }
  }
  if (isFinal && pending) submit(pending);
  else field.value = pending;
}

field.required = false;
field.addEventListener("input", () => takeMoves(false));
onDrawn(() => field.value && !isBusy() && parse(field.value).isWhole && takeMoves(false));

form.addEventListener("submit", (event) => {
  event.preventDefault();
  takeMoves(true);
});

for (const type of ["focus", "blur"]) {
  field.addEventListener(type, () => form.closest("main").classList.toggle("typing", type === "focus" && !namesCards));
}
