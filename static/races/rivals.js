// At the table: the other racers' progress, or the challenger's after as many moves.

import { onBoard, state } from "../play/board.js";
import { written } from "../play/clock.js";
import { showProgress, standings } from "./polling.js";

const { poll, room } = document.getElementById("rivals").dataset;

async function followRace() {
  let race;
  for await (const { number, phase, racers, ends_in: left } of standings(poll)) {
    race ??= number;
    for (const { id, progress } of racers) showProgress(id, progress);
    if (phase !== "waiting") document.querySelector("[data-time-left]").textContent = written(Math.max(left, 0));
    // The winner stays to see the celebration, until a rematch begins.
    const isOver = number !== race || (phase === "waiting" && state().status !== "won");
    if (isOver) return location.assign(room);
  }
}

function followChallenge() {
  const pace = JSON.parse(document.getElementById("pace").textContent);
  onBoard(() => {
    showProgress("own", state().progress);
    showProgress("rival", pace.findLast(([moves]) => moves <= Number(state().made))[1]);
  });
}

if (poll) followRace();
else followChallenge();
