// Putting a question to the coach, and asking again until it has an answer.

import { state } from "../play/board.js";
import { causeIn } from "../play/remarks.js";

const FIRST_WAIT = 25;
const LONGEST_WAIT = 500;
const WAIT_WHILE_AWAY = 3000;
const GIVE_UP_AFTER = 8000;
const form = document.getElementById("coach");

const sleep = (milliseconds) => new Promise((resolve) => { setTimeout(resolve, milliseconds); });

/** Yields each reply, as an element, until one is final or `isWanted()` turns false. */
export async function* replies(ask, isWanted = () => true) {
  const { version, attempt } = state();
  const fields = { ask, version, attempt };
  let isStored = false;
  for (let waited = 0; isWanted();) {
    const reply = await request(fields, isStored);
    if (!isWanted()) return;
    yield reply;
    const stage = reply.dataset.state ?? reply.dataset.verdict;
    if (!["waiting", "checking", "away", "unreached"].includes(stage)) return;
    const isComing = stage === "waiting" || stage === "checking";
    isStored = isComing;
    const wait = isComing ? Math.min(FIRST_WAIT + waited / 30, LONGEST_WAIT) : WAIT_WHILE_AWAY;
    waited += wait;
    await sleep(wait);
  }
}

async function request(fields, isStored) {
  const url = new URL(form.action);
  const options = { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(GIVE_UP_AFTER) };
  if (isStored) for (const [name, value] of Object.entries(fields)) url.searchParams.set(name, value);
  else Object.assign(options, { method: "POST", body: new URLSearchParams({ ...Object.fromEntries(new FormData(form)), ...fields }) });
  try {
    const response = await fetch(url, options);
    const responseText = await response.text();
    const holder = Object.assign(document.createElement("template"), { innerHTML: responseText });
    const reply = holder.content.querySelector(".advice, .facts");
    if (reply) return reply;
    if (response.status < 500) return trouble("refused", causeIn({ responseText }) ?? "The coach could not take that question.");
  } catch {
    // As for a fault of the server: the question is put again.
  }
  return trouble("unreached", "The coach cannot be reached. Trying again…");
}

function trouble(stage, words) {
  const reply = Object.assign(document.createElement("div"), { className: "advice" });
  reply.dataset.state = stage;
  reply.append(Object.assign(document.createElement("p"), { textContent: words }));
  return reply;
}
