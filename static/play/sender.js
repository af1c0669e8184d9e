// Sends what the player does, and says how that stands.
//
// An intent is one of:
//   { card, size, source, target }  a card and those on it; with no target, to its best place
//   { source, fields }              a turn of the stock
//   { fields }                      a post as it stands, such as { do: "undo" } or { move: "3a" }

import { elementsOf, request } from "../common/posting.js";
import { accept, draw, overlay, show, state } from "./board.js";
import { Outbox, abandoned, counted, newId, pageId, takenBack } from "./outbox.js";
import { table } from "./piles.js";
import { say } from "./remarks.js";

// Milliseconds before a slow save is mentioned.
const SLOW = 700;
const LOOK_EVERY = 3000;
const [main, warning, saving] = ["main", "#connection", "#unsaved"].map((selector) => document.querySelector(selector));
const outbox = new Outbox({ table: table.table, name: table.name, posts: [] }, { onReply, onTrouble });
// The refusals since the queue was last empty. Later replies must not wipe their reason away.
let refused = { count: 0, reason: "" };
let slowTimer;

/** Whether the destinations on the page may be out of date. */
export const isBusy = () => outbox.posts.length > 0;

function standing() {
  const undone = new Set(outbox.posts.map(({ undoes }) => undoes));
  return outbox.posts.filter(({ id, undoes }) => !undoes && !undone.has(id));
}

overlay(() => standing().map(({ intent }) => intent));

export function send({ fields, ...intent }) {
  const { card, size, source, target } = intent;
  const post = { id: newId(), intent, fields: fields ?? { carry: [card, size, source, target ?? ""].join(" ").trim() } };
  const isMove = (each) => "carry" in each.fields || "move" in each.fields;
  post.isShown = isMove(post) && Boolean(source) && !intent.isUnlikely && !intent.isUnseen;
  const last = standing().at(-1);
  if (fields?.do === "undo" && last && isMove(last) && state().status === "playing") post.undoes = last.id;
  if (!isBusy()) outbox.follow(state());
  outbox.add(post);
  showProgress();
  show(intent);
}

/** Add to the text of the last move, if that has yet to be sent. Returns whether it was. */
export function extendLastMove(text) {
  const { fields } = outbox.posts.slice(1).at(-1) ?? {};
  if (!fields?.move) return false;
  fields.move += text;
  outbox.add();
  return true;
}

/** Ask for the true board, and start the clock again if the page was away. */
export async function refresh() {
  const { url, version } = state();
  const isBegun = version !== "0";
  const { text } = await request(url, isBegun && !document.hidden ? { do: "back", post: pageId } : null);
  const board = elementsOf(text).querySelector(".board");
  // A move made meanwhile brings its own, newer board.
  if (!board || isBusy() || state().version !== version) return;
  accept(board);
  draw();
}

function onReply({ board, lost, reason }) {
  warning.hidden = true;
  if (reason) refused = { count: refused.count + lost, reason };
  if (board) accept(board);
  const { words, tone } = board ? state() : {};
  const complaint = takenBack(refused.count, refused.reason);
  if (complaint) say(reason || tone || !words ? complaint : `${complaint} ${words}`, "refusal", { isLasting: refused.count > 0 });
  else if (words) say(words, tone);
  if (!isBusy()) refused = { count: 0, reason: "" };
  showProgress();
  draw();
}

function onTrouble(cause) {
  warning.dataset.cause = cause ?? "The connection is lost.";
  warning.hidden = false;
  showProgress();
}

function showProgress() {
  const moves = counted(outbox.posts.length, "move");
  const words = `${warning.dataset.cause} ${moves} not saved yet: kept on this device, and sent as soon as possible.`;
  if (!warning.hidden && warning.textContent !== words) warning.textContent = words;
  main.toggleAttribute("data-busy", isBusy());
  saving.textContent = `Saving ${moves}…`;
  if (isBusy() && warning.hidden) slowTimer ??= setTimeout(() => { saving.hidden = false; }, SLOW);
  else {
    slowTimer = clearTimeout(slowTimer);
    saving.hidden = true;
  }
}

/** Take up the moves that were left unsent when this game's page was reloaded or closed. */
function resume() {
  if (isBusy()) return;
  for (const record of abandoned((each) => each.table === table.table)) {
    if (!isBusy()) outbox.follow(record);
    outbox.add(...record.posts);
    if (outbox.acknowledge(state())) outbox.follow(state());
    showProgress();
    draw();
  }
}

function leave() {
  if (state().version !== "0" && state().status === "playing") request(state().url, { do: "away", post: pageId }, { keepalive: true });
}

export function start() {
  resume();
  if (state().version !== "0" && state().allowed.includes("move") && state().tone !== "bang") refresh();
  setInterval(resume, LOOK_EVERY);
}

addEventListener("online", refresh);
addEventListener("pagehide", leave);
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  showProgress();
  resume();
  refresh();
});
document.addEventListener("visibilitychange", () => (document.hidden ? leave() : refresh()));
