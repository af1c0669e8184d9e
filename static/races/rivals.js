// At the table: the other racers' progress, or the challenger's after as many moves.

import { written } from "../common/time.js";
import { onBoard, state } from "../play/board.js";
import { following, goToRaceAfter, isDone, ownRow, showProgress, standings } from "./polling.js";

const strip = document.getElementById("rivals");

function showRacers({ racers, ends_in: left }) {
  for (const row of strip.querySelectorAll("[data-racer]")) {
    const racer = racers.find(({ id, entered }) => entered && String(id) === row.dataset.racer);
    if (!racer) {
      row.remove();
      continue;
    }
    const label = { won: written(racer.elapsed_ms), "given-up": racer.ran_out ? strip.dataset.ranOut : strip.dataset.gaveUp }[racer.status];
    showProgress(racer.id, racer.progress, label);
    if (!row.classList.contains("own")) row.querySelector("bdi").textContent = racer.name || strip.dataset.hidden;
  }
  strip.querySelector("[data-time-left]").textContent = written(Math.max(left, 0));
}

async function followRace() {
  const race = Number(strip.dataset.race);
  const over = strip.querySelector("[data-over]");
  for await (const standing of standings()) {
    if (goToRaceAfter(race, standing)) return;
    if (!over.hidden) continue;
    const own = ownRow(standing);
    if (standing.number === race) showRacers(standing);
    if (own && standing.number === race && standing.phase !== "waiting") continue;
    // Those whose games have ended stay with their result. The poll may know of it before the board does.
    if (state().status === "playing" && !(own && isDone(own))) return location.assign(following.room);
    strip.querySelector("[data-running]").hidden = true;
    over.hidden = false;
  }
}

function followChallenge() {
  const pace = JSON.parse(document.getElementById("pace").textContent);
  onBoard(() => {
    showProgress("own", state().progress);
    showProgress("rival", pace.findLast(([moves]) => moves <= Number(state().made))[1]);
    const bests = document.querySelector("[data-bests]");
    if (bests) strip.querySelector(".bests").innerHTML = bests.innerHTML;
  });
}

if (following) followRace();
else followChallenge();
