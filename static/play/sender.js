// Sends what the player does, and says how that stands.
//
// An intent is one of:
//   { card, size, source, target }  a card and those on it; with no target, to its best place
//   { source, fields }              a turn of the stock
//   { fields }                      a post as it stands, such as { do: "undo" } or { move: "3a" }

import { gettext, ngettext, together } from "../common/words.js";
import { beacon, elementsOf, request } from "../common/posting.js";
import { accept, cover, draw, overlay, show, state } from "./board.js";
import { followServer, mayStop, readClock, runClock, stopClock } from "./clock.js";
import { boardBefore, remember } from "./earlier.js";
import { Outbox, abandoned, isMove, newPost } from "./outbox.js";
import { table } from "./piles.js";
import { say } from "./remarks.js";

// Milliseconds before a slow save is mentioned.
const SLOW = 700;
const LOOK_EVERY = 3000;
const STOPS_CLOCK = ["pause", "finish", "give-up"];
const [main, warning, saving] = ["main", "#connection", "#unsaved"].map((selector) => document.querySelector(selector));
// Before the outbox's own listener, which hands its posts on.
addEventListener("pagehide", leave);
const outbox = new Outbox({ table: table.table, name: table.name, posts: [] }, { onReply, onTrouble });
// The refusals since the queue was last empty. Later replies must not wipe their reason away.
let refused = { count: 0, reason: "" };
let isAway = false;
let slowTimer;

/** Whether the destinations on the page may be out of date. */
export const isBusy = () => outbox.changes.length > 0;
const isLive = () => state().allowed.includes("move");
const isUnderWay = () => state().status === "playing" && (state().version !== "0" || isBusy());

overlay(() => outbox.standing.map(({ intent }) => intent));

export function send({ fields, ...intent }) {
  const { card, size, source, target } = intent;
  const post = { ...newPost({ ...(fields ?? { carry: [card, size, source, target ?? ""].join(" ").trim() }) }), intent };
  const action = post.fields.do;
  if (action === "pause" ? !isLive() : action === "resume" && outbox.changes.at(-1)?.fields.do === action) return;
  post.isShown = isMove(post) && Boolean(source) && !intent.isUnlikely && !intent.isUnseen;
  const earlier = nameWhatIsUndone(post);
  post.rewinds = Boolean(earlier);
  post.needsLink = !(isMove(post) || post.undoes || post.rewinds || STOPS_CLOCK.includes(action));
  if (post.needsLink && outbox.isCut) {
    say(warning.dataset.whenCut, "refusal");
    return;
  }
  if (state().clockFrom) post.fields.dealt = state().clockFrom;
  enqueue(post);
  if (earlier) accept(earlier);
  showProgress();
  if (STOPS_CLOCK.includes(action)) stopClock();
  else if (isLive()) runClock();
  show(intent);
  // The coach can go on playing in a hidden page.
  isAway = false;
  if (document.hidden) leave();
}

/**
 * An undo names the post, or else the entry of the game's log, that it takes back. Resume takes back a pause.
 * For an undo of a saved move, returns the board before it, if the page has that.
 */
function nameWhatIsUndone(post) {
  const waiting = outbox.standing.filter(({ rewinds }) => !rewinds);
  const last = waiting.at(-1);
  if (post.fields.do === "resume") post.undoes = waiting.findLast(({ fields }) => fields.do === "pause")?.id;
  if (post.fields.do !== "undo" || !isLive() || !("undoes" in table)) return null;
  if (last && isMove(last)) post.undoes = last.id;
  else if (waiting.every(({ fields }) => fields.do === "undo")) post.fields.ply = Math.max(state().ply - waiting.length, 0);
  return last ? null : boardBefore(state());
}

function enqueue(post) {
  if (!isBusy()) outbox.follow(state());
  outbox.add(Object.assign(post, { clock: readClock() }));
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
  if (isUnderWay() && !document.hidden) {
    isAway = false;
    if (isLive()) runClock();
    enqueue(newPost({ do: "back" }));
    return;
  }
  const { url, version } = state();
  const board = elementsOf((await request(url)).text).querySelector(".board");
  // A post made meanwhile brings its own, newer board.
  if (board && !outbox.posts.length && state().version === version) onReply({ board });
}

function leave() {
  if (isAway || !isUnderWay()) return;
  isAway = true;
  stopClock();
  const post = newPost({ do: "away" });
  enqueue(post);
  // The page may not live to send it. On a cut link it must keep its place behind the posts that wait.
  if (!outbox.isCut) beacon(outbox.record.url, { ...post.fields, post: post.id });
}

function onReply({ board, lost, reason }) {
  const isNews = board && !outbox.isAhead;
  if (reason) refused = { count: refused.count + lost, reason };
  if (board) remember(board);
  if (isNews) accept(board);
  if (isNews && !outbox.posts.length) followServer();
  const { words, tone } = isNews ? board.dataset : {};
  const complaint = together(refused.count && ngettext("{count} move was taken back.", "{count} moves were taken back.", refused.count), refused.reason);
  if (complaint) say(reason || tone || !words ? complaint : together(complaint, words), "refusal", { isLasting: refused.count > 0 });
  else if (words) say(words, tone);
  if (!isBusy()) refused = { count: 0, reason: "" };
  // The page may be showing an undo that was not made.
  if (reason && !board) refresh();
  showProgress();
  draw();
}

function onTrouble(cause, hasWithdrawn) {
  warning.dataset.cause = cause ?? gettext("The connection is lost.");
  if (hasWithdrawn) {
    say(warning.dataset.whenCut, "refusal");
    // It may be only the reply that was lost.
    refresh();
    draw();
  }
  showProgress();
}

function showProgress() {
  const count = outbox.changes.filter((post) => !["pause", "resume"].includes(post.fields.do)).length;
  const unsaved = ngettext(
    "{count} move not saved yet: kept on this device, and sent as soon as possible.",
    "{count} moves not saved yet: kept on this device, and sent as soon as possible.",
    count,
  );
  const words = together(warning.dataset.cause, count && unsaved);
  warning.hidden = !(outbox.isCut && isBusy());
  if (!warning.hidden && warning.textContent !== words) warning.textContent = words;
  main.toggleAttribute("data-busy", isBusy());
  saving.textContent = ngettext("Saving {count} move…", "Saving {count} moves…", count);
  if (count && warning.hidden) slowTimer ??= setTimeout(() => { saving.hidden = false; }, SLOW);
  else {
    slowTimer = clearTimeout(slowTimer);
    saving.hidden = true;
  }
  cover(mayStop && outbox.standing.some(({ fields }) => fields.do === "pause"));
}

/** Take up the posts that were left unsent when this game's page was reloaded or closed. Returns whether there were any. */
function takeOver() {
  const records = isBusy() ? [] : abandoned((each) => each.table === table.table);
  for (const record of records) {
    if (!isBusy()) outbox.follow(record);
    // This page shows the server's board, and not the one that the closed page had gone back to.
    outbox.add(...record.posts.map((post) => ({ ...post, rewinds: false })));
    if (outbox.acknowledge(state())) outbox.follow(state());
    // The server's clock has run on, as it has yet to hear that the page was left.
    if (isBusy() || outbox.record.version === state().version) stopClock(record.posts.findLast((post) => "clock" in post)?.clock);
    showProgress();
    draw();
  }
  return records.length > 0;
}

export function start() {
  if (takeOver() || (isUnderWay() && isLive() && state().tone !== "bang")) refresh();
  setInterval(() => takeOver() && refresh(), LOOK_EVERY);
}

addEventListener("online", refresh);
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  showProgress();
  takeOver();
  refresh();
});
document.addEventListener("visibilitychange", () => (document.hidden ? leave() : refresh()));
