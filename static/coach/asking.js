// Putting a question to the coach, and asking again until it has an answer.

import { causeIn, elementsOf, request, sleep } from "../common/posting.js";
import { state } from "../play/board.js";

const WAIT_WHILE_UNREACHED = 3000;
const form = document.getElementById("coach");
const restsUntil = {};

/** Yields each reply, as an element, until one is final or `isWanted()` turns false. The server sets the pace. */
export async function* replies(ask, isWanted = () => true) {
  const { version, attempt } = state();
  let isStored = false;
  while (isWanted()) {
    const reply = await put({ ask, version, attempt }, isStored);
    const { state: stage = reply.dataset.verdict, wait } = reply.dataset;
    if (stage === "busy") restsUntil[ask] = performance.now() + Number(wait);
    if (!isWanted()) return;
    yield reply;
    if (!wait) return;
    isStored = stage === "waiting" || stage === "checking";
    await sleep(Number(wait));
  }
}

/** How many milliseconds a question that was turned away has still to wait, even about another position. */
export const restLeft = (ask) => Math.max((restsUntil[ask] ?? 0) - performance.now(), 0);

async function put(fields, isStored) {
  const url = new URL(form.action);
  if (isStored) for (const [name, value] of Object.entries(fields)) url.searchParams.set(name, value);
  const response = await request(url, isStored ? null : fields);
  const reply = elementsOf(response.text).querySelector(".advice, .facts");
  if (reply) return reply;
  if (response.status && response.status < 500) return trouble("refused", causeIn(response.text) ?? form.parentElement.dataset.refused);
  return trouble("unreached", form.parentElement.dataset.unreached);
}

function trouble(stage, words) {
  const reply = Object.assign(document.createElement("div"), { className: "advice" });
  reply.dataset.state = stage;
  if (stage === "unreached") reply.dataset.wait = WAIT_WHILE_UNREACHED;
  reply.append(Object.assign(document.createElement("p"), { textContent: words }));
  return reply;
}
