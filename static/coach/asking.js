// Putting a question to the coach, and asking again until it has an answer.

import { causeIn, elementsOf, request, sleep } from "../common/posting.js";
import { state } from "../play/board.js";

const FIRST_WAIT = 20;
const LONGEST_WAIT = 500;
const WAIT_WHILE_AWAY = 3000;
const form = document.getElementById("coach");

/** Yields each reply, as an element, until one is final or `isWanted()` turns false. */
export async function* replies(ask, isWanted = () => true) {
  const { version, attempt } = state();
  const fields = { ask, version, attempt };
  let isStored = false;
  for (let waited = 0; isWanted();) {
    const reply = await put(fields, isStored);
    if (!isWanted()) return;
    yield reply;
    const stage = reply.dataset.state ?? reply.dataset.verdict;
    if (!["waiting", "checking", "away", "unreached"].includes(stage)) return;
    const isComing = stage === "waiting" || stage === "checking";
    isStored = isComing;
    const wait = isComing ? Math.min(FIRST_WAIT + waited / 10, LONGEST_WAIT) : WAIT_WHILE_AWAY;
    waited += wait;
    await sleep(wait);
  }
}

async function put(fields, isStored) {
  const url = new URL(form.action);
  if (isStored) for (const [name, value] of Object.entries(fields)) url.searchParams.set(name, value);
  const response = await request(url, isStored ? null : fields);
  const reply = elementsOf(response.text).querySelector(".advice, .facts");
  if (reply) return reply;
  if (response.status && response.status < 500) return trouble("refused", causeIn(response.text) ?? "The coach could not take that question.");
  return trouble("unreached", "The coach cannot be reached. Trying again…");
}

function trouble(stage, words) {
  const reply = Object.assign(document.createElement("div"), { className: "advice" });
  reply.dataset.state = stage;
  reply.append(Object.assign(document.createElement("p"), { textContent: words }));
  return reply;
}
