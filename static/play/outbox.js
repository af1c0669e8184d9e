// The posts that one game has yet to send, one at a time and in order. They are kept on the device, so any page of
// the site can send those that a closed page left behind.
//
// Each post has an id, which the server stores with the change. So a post whose reply was lost can be sent again:
// it is turned down as stale, and the reply shows that it had been saved.
//
// A post is { id, at, fields }, and may have:
//   isShown    the page shows its move as made
//   undoes     the id of the earlier post that it takes back
//   rewinds    it undoes a saved move, and the page already shows the board before that
//   needsLink  the page cannot show its effect, so it is withdrawn if the link fails, and not applied later unseen

import { gettext } from "../common/words.js";
import { causeIn, csrfToken, elementsOf, keep, kept, mayRetry, request } from "../common/posting.js";

const PREFIX = "unsent:";
const RETRY_AFTER = 1500;
// A page that is sending touches its record more often than this.
const ABANDONED_AFTER = 12_000;

const pageId = Math.random().toString(36).slice(2, 12);
let serial = 0;
const newId = () => `${pageId}.${++serial}`;
const partsOf = (id) => ({ page: id.split(".")[0], number: Number(id.split(".")[1]) });
/** Changes at each sign-in and sign-out. */
const signIn = () => csrfToken().slice(0, 6);

export const newPost = (fields) => ({ id: newId(), at: Date.now(), fields });
export const isOwn = (id) => partsOf(id).page === pageId;
export const isMove = ({ fields }) => "carry" in fields || "move" in fields;
/** Whether a post only says that its page was left or is back in view. It holds for any version of the game. */
export const isPresence = ({ fields }) => fields.do === "away" || fields.do === "back";

/** Take over the records that no page is sending. */
export function abandoned(isWanted) {
  const isFree = ({ isHeld, at, refusedAs }) => (!isHeld || Math.abs(Date.now() - at) > ABANDONED_AFTER) && refusedAs !== signIn();
  const found = kept(PREFIX).filter(([, record]) => isFree(record) && isWanted(record));
  for (const [key] of found) keep(key, null);
  return found.map(([, record]) => withGoodbye(record)).sort((a, b) => a.at - b.at);
}

/** A page that was killed never said that it had gone. It went when it last touched its record. */
function withGoodbye(record) {
  const { id, fields } = record.posts.at(-1);
  const { page, number } = partsOf(id);
  if (fields.do !== "away") record.posts.push({ id: `${page}.${number + 1}`, at: record.at, fields: { do: "away" } });
  return record;
}

export class Outbox {
  #key = PREFIX + newId();
  #isSending = false;
  #wake = () => {};
  #hasFailed = false;

  /**
   * `record` has the game's table, name, url, version and attempt, and `posts`.
   * `onReply` gets { board, lost, reason }, where `lost` counts the moves that were shown and are now taken back.
   * `onTrouble` gets the cause of a failure that will be tried again, and whether a post was withdrawn for it.
   */
  constructor(record, { onReply, onTrouble }) {
    Object.assign(this, { record, onReply, onTrouble });
    addEventListener("online", () => this.#wake());
    addEventListener("pagehide", () => {
      this.#store(false);
      this.record = { ...this.record, posts: [] };
    });
  }

  get posts() { return this.record.posts; }

  /** The posts that change the game. */
  get changes() { return this.posts.filter((post) => !isPresence(post)); }

  /** The changes that no later one takes back. */
  get standing() {
    const undone = new Set(this.posts.map(({ undoes }) => undoes));
    return this.changes.filter(({ id, undoes }) => !undoes && !undone.has(id));
  }

  /** Whether the server has a change that the page has already taken back. */
  get isAhead() {
    return this.posts.some(({ undoes, rewinds }) => rewinds || (undoes && !this.posts.some(({ id }) => id === undoes)));
  }

  get isCut() { return this.#hasFailed && this.posts.length > 0; }

  add(...posts) {
    this.posts.push(...posts);
    this.#store(true);
    // The timer lets the move be painted first.
    if (!this.#isSending) setTimeout(() => this.#sendAll());
    this.#isSending = true;
  }

  /** Post the next one against this state of the game. */
  follow({ url, version, attempt, post, ply }) {
    Object.assign(this.record, { url, version, attempt });
    for (const { undoes, fields } of this.posts) if (undoes && undoes === post) fields.ply = ply;
  }

  /** Drop the posts that this state shows to be saved. Returns whether there were any. */
  acknowledge({ post = "" }) {
    const last = partsOf(post);
    const index = this.posts.map(({ id }) => partsOf(id)).findLastIndex(({ page, number }) => page === last.page && number <= last.number);
    return this.posts.splice(0, index + 1).length > 0;
  }

  #store(isHeld) {
    keep(this.#key, this.posts.length ? { ...this.record, isHeld, at: Date.now() } : null);
  }

  async #sendAll() {
    while (this.posts.length) {
      const [{ record }, sender] = [this, signIn()];
      if (record.refusedAs === sender) {
        await this.#rest();
        continue;
      }
      const reply = await request(record.url, this.#fieldsOf(this.posts[0]));
      // The page has been left, and another has the posts now.
      if (record !== this.record) continue;
      // After a sign-out the game is not found. Its moves wait for the next sign-in.
      const isSignedOut = reply.status === 404 && !record.refusedAs && this.changes.length > 0;
      this.#hasFailed = isSignedOut || mayRetry(reply);
      if (this.#hasFailed) {
        if (isSignedOut) record.refusedAs = sender;
        this.onTrouble(causeIn(reply.text), this.#remove(({ needsLink }) => needsLink));
        await this.#rest();
      } else {
        delete record.refusedAs;
        const outcome = this.#settle(reply);
        this.#store(true);
        this.onReply(outcome);
      }
    }
    this.#isSending = false;
  }

  #rest() {
    this.#store(true);
    return new Promise((resolve) => { this.#wake = resolve; setTimeout(resolve, RETRY_AFTER); });
  }

  #fieldsOf(post) {
    const { version, attempt } = this.record;
    const late = Math.max(Date.now() - post.at, 0) || 0;
    return { ...post.fields, post: post.id, late, ...(isPresence(post) ? {} : { version, attempt }) };
  }

  #settle({ status, text }) {
    const board = elementsOf(text).querySelector(".board");
    if (isPresence(this.posts[0])) {
      this.posts.shift();
      // A move made meanwhile was made on the older board, and must be checked against that.
      return { board: this.changes.length ? null : board, lost: 0 };
    }
    if (!board) return { lost: this.#dropChanges(), reason: causeIn(text) ?? gettext("The site could not take the move.") };
    const state = board.dataset;
    this.follow(state);
    if (status === 409) {
      if (!this.acknowledge(state)) return { board, lost: this.#dropChanges(), reason: state.words };
      Object.assign(state, { words: "", tone: "" });
      return { board, lost: 0 };
    }
    const post = this.posts.shift();
    // It was refused, or autoplay had made it already. Its undo must not take back the move before.
    const wasUndone = state.post !== post.id && this.#remove(({ undoes }) => undoes === post.id);
    if (status !== 200) return { board, lost: Number(Boolean(post.isShown) && !wasUndone), reason: state.words };
    if (wasUndone) state.tone = "note";
    if (state.tone === "bang") {
      const lost = this.#dropChanges();
      return { board, lost, reason: lost ? gettext("Play stopped at the Dead Man's Hand.") : "" };
    }
    if (state.status !== "playing") this.#remove(() => true);
    return { board, lost: 0 };
  }

  /** Returns how many of them were shown. */
  #dropChanges() {
    const shown = this.standing.filter(({ isShown }) => isShown).length;
    this.#remove((post) => !isPresence(post));
    return shown;
  }

  /** Returns whether there were any. */
  #remove(isUnwanted) {
    const before = this.posts.length;
    this.record.posts = this.posts.filter((post) => !isUnwanted(post));
    return this.posts.length < before;
  }
}
