// The waiting room: it counts down, goes to the table, and is drawn again when anything else changes.

import { showProgress, standings } from "./polling.js";

const { poll, table } = document.getElementById("room").dataset;
const countdown = document.querySelector(".countdown");
const summary = ({ number, phase, ready, racers }) => JSON.stringify([number, phase, ready, racers.map(({ id, name }) => [id, name])]);
let first, startsAt;

function count() {
  const left = startsAt - performance.now();
  if (left <= 0) return location.replace(table ?? location.href);
  countdown.textContent = Math.ceil(left / 1000);
  setTimeout(count, left % 1000 || 1000);
}

for await (const standing of standings(poll)) {
  for (const { id, progress } of standing.racers) showProgress(id, progress);
  if (!first && countdown) {
    // The page took time to arrive, so by this reckoning the start has surely come.
    startsAt = performance.now() + standing.starts_in;
    count();
  }
  first ??= summary(standing);
  if (summary(standing) === first) continue;
  location.replace(table && standing.phase === "racing" ? table : location.href);
  break;
}
