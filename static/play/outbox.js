// The posts that one game has yet to send, one at a time and in order. They are kept on the device, so any page of
// the site can send those that a closed page left behind.
//
// Each post has an id, which the server stores with the change. So a post whose reply was lost can be sent again:
// it is turned down as stale, and the reply shows that it had been saved.

import { causeIn, elementsOf, keep, kept, mayRetry, request } from "../common/posting.js";

const PREFIX = "unsent:";
const RETRY_AFTER = 1500;
// A page that is sending touches its record more often than this.
const ABANDONED_AFTER = 12_000;

export const pageId = Math.random().toString(36).slice(2, 12);
let serial = 0;
export const newId = () => `${pageId}.${++serial}`;
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function takenBack(count, reason) {
  return count ? `${counted(count, "move")} ${count === 1 ? "was" : "were"} taken back. ${reason}` : reason;
}

/** Take over the records that no page is sending. */
export function abandoned(isWanted) {
  const found = kept(PREFIX).filter(([, record]) => (!record.isHeld || Math.abs(Date.now() - record.at) > ABANDONED_AFTER) && isWanted(record));
  for (const [key] of found) keep(key, null);
  return found.map(([, record]) => record).sort((a, b) => a.at - b.at);
}

export class Outbox {
  #key = PREFIX + newId();
  #isSending = false;
  #wake = () => {};

  /**
   * `record` has the game's table, name, url, version and attempt, and `posts`: { id, fields, isShown, undoes }.
   * `onReply` gets { board, lost, reason }, where `lost` counts the moves that were shown and are now taken back.
   * `onTrouble` gets the cause of a failure that will be tried again.
   */
  constructor(record, { onReply, onTrouble = () => {} }) {
    Object.assign(this, { record, onReply, onTrouble });
    addEventListener("online", () => this.#wake());
    addEventListener("pagehide", () => {
      this.#store(false);
      this.record = { ...this.record, posts: [] };
    });
  }

  get posts() { return this.record.posts; }

  add(...posts) {
    this.posts.push(...posts);
    this.#store(true);
    // The timer lets the move be painted first.
    if (!this.#isSending) setTimeout(() => this.#sendAll());
    this.#isSending = true;
  }

  /** Post the next one against this state of the game. */
  follow({ url, version, attempt }) {
    Object.assign(this.record, { url, version, attempt });
  }

  /** Drop the posts that this state shows to be saved. Returns whether there were any. */
  acknowledge({ post = "" }) {
    const [page, last] = post.split(".");
    const index = this.posts.findLastIndex(({ id }) => id.startsWith(`${page}.`) && Number(id.split(".")[1]) <= Number(last));
    return this.posts.splice(0, index + 1).length > 0;
  }

  #store(isHeld) {
    keep(this.#key, this.posts.length ? { ...this.record, isHeld, at: Date.now() } : null);
  }

  async #sendAll() {
    while (this.posts.length) {
      const { record } = this;
      const [{ id, fields }] = this.posts;
      const reply = await request(record.url, { ...fields, post: id, version: record.version, attempt: record.attempt });
      // The page has been left, and another has the posts now.
      if (record !== this.record) continue;
      if (mayRetry(reply)) {
        this.#store(true);
        this.onTrouble(causeIn(reply.text));
        await new Promise((resolve) => { this.#wake = resolve; setTimeout(resolve, RETRY_AFTER); });
      } else {
        const outcome = this.#settle(reply);
        this.#store(true);
        this.onReply(outcome);
      }
    }
    this.#isSending = false;
  }

  #settle({ status, text }) {
    const board = elementsOf(text).querySelector(".board");
    if (!board) return { lost: this.#dropAll(), reason: causeIn(text) ?? "The site could not take the move." };
    const state = board.dataset;
    this.follow(state);
    if (status === 409) {
      if (!this.acknowledge(state)) return { board, lost: this.#dropAll(), reason: state.words };
      Object.assign(state, { words: "", tone: "" });
      return { board, lost: 0 };
    }
    const post = this.posts.shift();
    if (status !== 200) {
      // An Undo that was meant for this move must not take back the one before.
      const undo = this.posts.findIndex(({ undoes }) => undoes === post.id);
      if (undo >= 0) this.posts.splice(undo, 1);
      return { board, lost: Number(post.isShown && undo < 0), reason: state.words };
    }
    if (state.tone === "bang") {
      const lost = this.#dropAll();
      return { board, lost, reason: lost ? "Play stopped at the Dead Man's Hand." : "" };
    }
    if (state.status !== "playing") this.#dropAll();
    return { board, lost: 0 };
  }

  #dropAll() {
    const undone = new Set(this.posts.map(({ undoes }) => undoes));
    return this.posts.splice(0).filter(({ id, isShown }) => isShown && !undone.has(id)).length;
  }
}
