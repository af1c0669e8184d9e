// The room: it counts down, goes to the table, and is drawn again when anything but progress changes.

import { written } from "../common/time.js";
import { following, goToRaceAfter, isDone, ownRow, showProgress, standings } from "./polling.js";

const countdown = document.querySelector(".countdown");
const timeLeft = document.querySelector("[data-time-left]");
const mayEndIn = Number(document.getElementById("room").dataset.mayEndIn);
const summary = ({ number, phase, ready, racers }) =>
  JSON.stringify([number, phase, phase === "waiting" && ready, racers.map((racer) => [racer.id, racer.name, isDone(racer)])]);

function count(startsAt, next) {
  const left = startsAt - performance.now();
  if (left <= 0) return location.replace(next);
  countdown.textContent = Math.ceil(left / 1000);
  setTimeout(count, left % 1000 || 1000, startsAt, next);
}

async function follow() {
  let first;
  const drawnAt = performance.now();
  for await (const standing of standings()) {
    for (const { id, progress } of standing.racers) showProgress(id, progress);
    if (timeLeft) timeLeft.textContent = written(Math.max(standing.ends_in, 0));
    // The page took time to arrive, so by this reckoning the start has surely come.
    if (!first && countdown) count(drawnAt + standing.starts_in, ownRow(standing) ? following.table : following.room);
    first ??= standing;
    if (standing.phase === "racing" && goToRaceAfter(countdown ? first.number - 1 : first.number, standing)) return;
    if (summary(standing) !== summary(first) || (mayEndIn && performance.now() > drawnAt + mayEndIn)) break;
  }
  location.replace(following.room);
}

follow();
