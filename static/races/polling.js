// Following a room, and showing each racer's progress.

import { request, sleep } from "../common/posting.js";

const EVERY = 1000;

/** Yields how the room stands: first as the page was drawn, and then each second. A lost poll is skipped. */
export async function* standings(url) {
  yield JSON.parse(document.getElementById("standing").textContent);
  for (;;) {
    await sleep(EVERY);
    const { status, text } = await request(url);
    if (status === 200) yield JSON.parse(text);
  }
}

export function showProgress(id, progress) {
  const row = document.querySelector(`[data-racer="${id}"]`);
  if (!row) return;
  row.querySelector("progress").value = progress;
  row.lastElementChild.textContent = `${progress}%`;
  // The leaders come first, in a list that may be too long for the screen.
  if (!row.classList.contains("own")) row.style.order = -progress;
}
