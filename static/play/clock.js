// The clock on the page. It is set from the server's, and runs and stops by itself while posts are on their way.

import { written } from "../common/time.js";
import { onBoard, state } from "./board.js";
import { table } from "./piles.js";

/** False in a race, where only the server's clock counts. */
export const mayStop = "longestGap" in table;
let [start, limit, since] = [0, 0, 0];
let timer;

export const readClock = () => Math.min(start + Math.max(Date.now() - since, 0), limit);
export const followServer = () => set(Number(state().clock), Number(state().clockLimit));
export const runClock = () => mayStop && set(readClock(), readClock() + Number(table.longestGap));
export const stopClock = (at = readClock()) => mayStop && set(at, at);

function set(now, stopsAt) {
  [start, limit, since] = [now, stopsAt, Date.now()];
  tick();
}

function tick() {
  const now = readClock();
  const shown = document.querySelector("[data-time]");
  // Even the same text would have the whole table laid out again.
  if (shown.textContent !== written(now)) shown.textContent = written(now);
  clearTimeout(timer);
  if (now < limit) timer = setTimeout(tick, 1000 - (now % 1000));
}

onBoard(tick);
followServer();
