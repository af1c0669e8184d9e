// Posts what the player does, one thing at a time and in order.
//
// An intent is one of:
//   { card, size, source, target }  a card and those on it; with no target, to its best place
//   { source: "s", target: "w" }    a turn of the stock
//   { fields }                      a post as it stands, such as { do: "undo" } or { move: "3a" }
// It is turned into a post only when its turn comes, against the board as it is by then.

import { draw, onBoard, overlay, show, state, truePile } from "./board.js";
import { cardsOf, indexOfCard } from "./piles.js";
import { causeIn, say } from "./remarks.js";

const RETRY_AFTER = 1500;
const sender = document.getElementById("act");
const warning = document.getElementById("connection");
let queue = [];
let inFlight = null;
let retry;
let refusal = "";

overlay(() => (inFlight ? [inFlight, ...queue] : queue));

/** Whether the destinations on the page may be out of date. */
export const isBusy = () => inFlight !== null;

export function send(intent) {
  queue.push(intent);
  if (!inFlight) postNext();
  show(intent);
}

/** Ask for the true board. */
export function refresh() {
  if (!inFlight) request("GET", {}, { refresh: true });
}

function postNext() {
  while (queue.length) {
    const intent = queue.shift();
    const fields = fieldsFor(intent);
    if (!fields) continue;
    const { version, attempt } = state();
    request("POST", { ...fields, version, attempt }, intent);
    return;
  }
}

function fieldsFor(intent) {
  if (intent.fields) return intent.fields;
  if (!intent.card) return { move: intent.source + intent.target };
  const cards = cardsOf(truePile(intent.source));
  const index = indexOfCard(cards, intent);
  // Autoplay may have taken the card, or the move before may have been refused.
  if (index < 0) return null;
  intent.target ??= cards[index].dataset.tap;
  if (!intent.target) return null;
  const size = cards.length - index;
  return { move: intent.source + intent.target + (size > 1 || !intent.target.startsWith("h") ? `v${size.toString(16)}` : "") };
}

function request(method, values, intent) {
  clearTimeout(retry);
  inFlight = intent;
  sender.closest("main").toggleAttribute("data-busy", true);
  // htmx adds the fields of the form to a post, and with them the CSRF token.
  const context = { source: sender, target: "#board", swap: "keep-cards", values };
  // The timer lets the move be painted first, and htmx finish with the reply before.
  setTimeout(() => htmx.ajax(method, state().url, context).catch(() => {}));
}

sender.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb === "get") for (const name of [...detail.formData.keys()]) detail.formData.delete(name);
});

// A refusal carries the true board, as a success does.
document.getElementById("board").addEventListener("htmx:beforeSwap", ({ detail }) => {
  const hasBoard = detail.serverResponse.startsWith('<div class="board"');
  detail.shouldSwap = hasBoard;
  detail.isError = !hasBoard;
});

sender.addEventListener("htmx:afterRequest", ({ detail: { successful, xhr } }) => {
  inFlight = null;
  if (!successful || xhr.status === 409 || state().tone === "bang" || state().status !== "playing") queue = [];
  if (successful) warning.hidden = true;
  else fail(xhr);
  postNext();
  if (!inFlight) refusal = "";
  sender.closest("main").toggleAttribute("data-busy", isBusy());
  draw();
});

// The moves queued behind a refused one must not wipe its reason away.
onBoard(() => {
  const { words, tone } = state();
  if (tone === "refusal") refusal = words;
  if (words) say(refusal && !tone ? `${refusal} ${words}` : words, tone || (refusal && "refusal"));
});

function fail(xhr) {
  const cause = causeIn(xhr);
  if (cause) say(cause, "refusal");
  if (cause && xhr.status < 500) return;
  // The move may have been saved and only its reply lost, so ask; sending it again could only guess.
  if (!cause) {
    if (warning.hidden) warning.textContent = "The connection is lost, so moves are not being saved. Trying to reconnect…";
    warning.hidden = false;
  }
  retry = setTimeout(refresh, RETRY_AFTER);
}

addEventListener("online", refresh);
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
