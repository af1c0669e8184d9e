// The boards that this page has seen, by ply, so that an undo of a saved move can be shown before its reply.

import { elementsOf } from "../common/posting.js";
import { isOwn } from "./outbox.js";

const MOST = 100;
const boards = new Map();
let lastVersion;

/** Call it with every board that the server sends. */
export function remember(board) {
  const { allowed, ply, post, tone, version } = board.dataset;
  const step = version - lastVersion;
  // Another tab may have undone moves and made others.
  if (step !== 0 && !(step === 1 && isOwn(post))) boards.clear();
  lastVersion = Number(version);
  for (const each of boards.keys()) if (each > ply || each < ply - MOST) boards.delete(each);
  // Not one that is paused, or halted by the Dead Man's Hand.
  if (tone === "bang") boards.delete(Number(ply));
  else if (allowed.includes("move")) boards.set(Number(ply), board.outerHTML);
}

/** The board before this state's last move, if it was seen. */
export function boardBefore({ ply, url, version }) {
  const board = elementsOf(boards.get(ply - 1) ?? "").firstElementChild;
  if (board) Object.assign(board.dataset, { url, version, words: "", tone: "" });
  return board;
}

remember(document.querySelector("#board .board"));
