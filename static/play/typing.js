// Typed moves, such as 3a. One that can mean only one thing is made at once; any other waits for Enter.
// The server gives the shape of this game's move text, and has the last word on what a move means.

import { onDrawn } from "./board.js";
import { destinationsOf, homesFor, listedFor, move, turnStock } from "./hand.js";
import { cardsOf, dealer, isSpread, layout, pileNamed, piles, runFrom, topOf } from "./piles.js";
import { extendLastMove, isBusy, send } from "./sender.js";

const form = document.getElementById("typed");
export const field = form.elements.move;
const MOVE = new RegExp(`^(?:${layout.moveText})$`);
// A count or a row, which may follow a move that has been made already.
const ENDING = /^[v@][\da-f]$/;
let needless = [];

export const beginsMove = (key) => key.length === 1 && layout.moveKeys.includes(key);

const showing = (name) => piles().find((pile) => topOf(pile)?.dataset.card === name.replace("10", "t").toUpperCase());
/** Whether one more letter or digit could make another move of this text, as 12-1 becomes 12-13. */
const mayGrow = (text) => [..."0123456789"].some((digit) => MOVE.test(text + digit));

/** What the text names: the `source` and `target` piles, any `count`, and whether nothing more can follow. */
function parse(text) {
  if (text === dealer?.dataset.turns) return { isTurn: true, isWhole: true };
  const named = MOVE.exec(text)?.groups;
  if (!named) return { isWhole: ENDING.test(text) };
  return named.card ? parseCards(named) : parsePiles(named, text);
}

function parsePiles(named, text) {
  const source = pileNamed(named.source);
  const homes = topOf(source)?.dataset.card && !isBusy() ? homesFor(topOf(source)) : [];
  const aliased = piles().filter((pile) => pile.dataset.alias === named.target);
  // Piles that differ by more than their suit are the server's to choose among.
  const target = aliased.length ? homes.length < 2 && (homes[0] ?? aliased.find((pile) => pile.dataset.suit || aliased.length === 1)) : pileNamed(named.target);
  if (named.count) {
    const count = parseInt(named.count, 16);
    return { source, target, count, isWhole: count * 16 > cardsOf(source).length };
  }
  const mayCount = target && isSpread(source) && isSpread(target) && (isBusy() ? !topOf(target) : listedFor(source, target).length > 1);
  return { source, target, isWhole: !mayCount && !mayGrow(text) };
}

function parseCards({ card, partner, row }) {
  const source = showing(card);
  if (partner) return { source, target: showing(partner), isWhole: true };
  const listed = source ? destinationsOf(topOf(source)).map(pileNamed) : [];
  if (layout.pairsGoTo) {
    const target = listed.find((pile) => pile.dataset.pile === layout.pairsGoTo);
    return { source, target, isWhole: Boolean(target) };
  }
  const targets = listed.filter((pile) => !row || pile.dataset.row === row);
  const target = pileNamed(source?.dataset.playsTo) ?? (targets.length === 1 && targets[0]);
  return { source, target, isWhole: targets.length < 2 && Boolean(row || !isBusy() || source?.dataset.playsTo) };
}

function submit(typed) {
  const wasMade = needless.includes(typed);
  needless = [];
  // A page that is behind may not have known that a count would follow.
  if (wasMade || (ENDING.test(typed) && extendLastMove(typed))) return;
  const { source, target, count, isTurn } = parse(typed);
  const { card: first, partner } = MOVE.exec(typed)?.groups ?? {};
  const text = partner ? `${first}+${partner}` : typed;
  const listed = source && target && listedFor(source, target).findLast((card) => !count || runFrom(card).length === count);
  const guess = source && target && (listed || cardsOf(source).at(-(count ?? 1)));
  if (isTurn) turnStock();
  else if (listed && !isBusy()) {
    needless = [`v${runFrom(listed).length.toString(16)}`, `@${target.dataset.row}`];
    move(listed, target);
  }
  // The server decides which cards go, so those shown meanwhile are a guess.
  else if (guess?.dataset?.card && isBusy()) move(guess, target, { move: text });
  else if (text) send({ fields: { move: text } });
}

/** Whether this letter begins the next move, and so ends one that was waiting for more. */
function endsMove(pending, letter) {
  const mayBePartner = layout.pairsGoTo && MOVE.exec(pending)?.groups.card;
  return MOVE.test(pending) && !MOVE.test(pending + letter) && beginsMove(letter) && !mayBePartner;
}

/** Make each whole move in the field, which may hold several if they were pasted. */
function takeMoves(isFinal) {
  let pending = "";
  const typed = field.value.toLowerCase().replace(/\s*\+\s*/g, "+");
  field.value = "";
  for (const letter of typed) {
    const isSpace = /[\s,]/.test(letter);
    if (pending && (isSpace || endsMove(pending, letter))) {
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
  field.addEventListener(type, () => form.closest("main").classList.toggle("typing", type === "focus"));
}
