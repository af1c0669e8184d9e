// Following a room, and showing each racer's progress.

import { request, sleep } from "../common/posting.js";

const EVERY = 1000;

export const following = document.getElementById("following")?.dataset;
export const ownRow = ({ racers }) => racers.find(({ id }) => String(id) === following.own);
export const isDone = ({ status }) => status === "won" || status === "given-up";

/** Yields how the room stands: first as the page was drawn, then each second until it closes. A lost poll is skipped. */
export async function* standings() {
  yield JSON.parse(document.getElementById("standing").textContent);
  for (;;) {
    await sleep(EVERY);
    const { status, text } = await request(following.poll);
    if (status === 404) return;
    if (status === 200) yield JSON.parse(text);
  }
}

/** If the player is wanted in a later race than this one, go to its countdown or its table, and return true. */
export function goToRaceAfter(race, standing) {
  const own = ownRow(standing);
  if (standing.number <= race || standing.phase === "waiting" || !own?.entered || isDone(own)) return false;
  location.replace(standing.phase === "racing" ? following.table : following.room);
  return true;
}

export function showProgress(id, progress, label = `${progress}%`) {
  const row = document.querySelector(`[data-racer="${id}"]`);
  if (!row) return;
  row.querySelector("progress").value = progress;
  row.lastElementChild.textContent = label;
  // The leaders come first, in a list that may be too long for the screen.
  if (!row.classList.contains("own")) row.style.order = -progress;
}
