// The lamp: whether the game can still be won, asked after each move.

import { onDrawn, state } from "../play/board.js";
import { sleep } from "../common/posting.js";
import { replies, restLeft } from "./asking.js";
import { isBusy } from "../play/sender.js";

const lamp = document.querySelector(".coach .lamp");
// The version of the game that the lamp is about.
let about = null;

const wayBack = document.querySelector(".coach .way-back");

function set(stage, reason = "", offer = null) {
  wayBack.hidden = !offer;
  if (offer) wayBack.textContent = offer.textContent.trim();
  lamp.parentElement.classList.toggle("is-lost", ["impossible", "dead"].includes(stage) || "stuck" in state());
  lamp.dataset.lampState = stage;
  lamp.textContent = stage === "fair" ? reason : lamp.dataset[stage] ?? lamp.dataset.otherwise;
  lamp.title = reason;
  lamp.setAttribute("aria-busy", stage === "waiting");
}

async function update() {
  const { allowed, version } = state();
  // It stays dark until the first move, so that merely opening a deal does not mark it as assisted.
  lamp.hidden = !(document.documentElement.dataset.lamp && !lamp.parentElement.hidden && allowed.includes("move") && version !== "0");
  const wanted = lamp.hidden || isBusy() ? null : version;
  if (lamp.hidden) set("waiting");
  if (wanted === about?.version) return;
  const asked = { version: wanted };
  about = asked;
  set(restLeft("lamp") ? "busy" : "waiting");
  if (!wanted) return;
  if (restLeft("lamp")) await sleep(restLeft("lamp"));
  for await (const reply of replies("lamp", () => about === asked)) {
    if (reply.dataset.state === "cost") lamp.parentElement.dispatchEvent(new Event("cost"));
    set(reply.dataset.state, reply.querySelector("p").textContent.trim(), reply.querySelector('[value$="rewind"]'));
  }
}

onDrawn(update);
lamp.parentElement.addEventListener("agreed", () => {
  if (!["cost", "refused"].includes(lamp.dataset.lampState)) return;
  about = null;
  update();
});
new MutationObserver(update).observe(document.documentElement, { attributeFilter: ["data-lamp"] });
update();
