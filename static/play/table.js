// The table's entry point: the controls, and what follows each reply.

import "../coach/coach.js";
import "../coach/dead-end.js";
import "./pointer.js";
import "../players/preferences.js";
import "./shortcuts.js";
import { onBoard, onDrawn, state } from "./board.js";
import { mayStop } from "./clock.js";
import { putBack } from "./hand.js";
import { focusBoard } from "./keyboard.js";
import { light } from "./lighting.js";
import { celebrate, deal } from "./motion.js";
import { say } from "./remarks.js";
import { routeMoves } from "./route.js";
import { isBusy, refresh, send, start } from "./sender.js";
import { sound } from "./sounds.js";

const table = document.querySelector("main");
let afterDrawing = [];

routeMoves({ send, isBusy });

document.getElementById("act").addEventListener("submit", (event) => {
  event.preventDefault();
  const control = event.submitter;
  // A control that waits on a move still in flight, such as the first Undo, is already meant.
  if (control.getAttribute("aria-disabled") === "true" && !isBusy()) return;
  putBack();
  send({ fields: { [control.name]: control.value } });
});

table.addEventListener("click", (event) => {
  if (!event.target.closest("[data-play-on]")) return;
  event.preventDefault();
  refresh();
});

function enableControls() {
  // A move that is still on its way can be undone too, and has started the clock.
  const allowed = state().allowed.split(" ");
  if (isBusy() && allowed.includes("move") && "undoes" in table.dataset) allowed.push("undo");
  if (isBusy() && allowed.includes("move") && mayStop) allowed.push("pause");
  for (const control of table.querySelectorAll('.controls :is([name="do"], [name="confirm"])')) {
    const isOff = String(!allowed.includes(control.value));
    if (control.getAttribute("aria-disabled") !== isOff) control.setAttribute("aria-disabled", isOff);
  }
}

onBoard(({ detail: { before } }) => {
  const { allowed, status, tone, version } = state();
  // A reload, or Back, must find this game, and not the fresh deal that its deal's address would now give.
  if (status !== "playing") history.replaceState(null, "", state().url);
  const justWon = status === "won" && before.status !== "won";
  if (justWon) afterDrawing.push(celebrate);
  if (justWon) table.classList.add("just-won");
  if (justWon || tone === "refusal") sound(justWon ? "win" : "refusal");
  else if (version !== before.version) sound("move");
  if (version !== before.version && table.querySelector(".guide [data-move]")) afterDrawing.push(readGuide);
  if (allowed !== before.allowed || tone === "bang" || before.tone === "bang") afterDrawing.push(keepFocus(before));
});

/** Focus goes to a panel that stops play, and comes back to the cards when it has gone. */
function keepFocus(before) {
  const wasStopped = !before.allowed.includes("move") || before.tone === "bang";
  return () => {
    const panel = table.querySelector(".verdict");
    if (panel) panel.focus();
    else if (wasStopped) focusBoard();
  };
}

onDrawn(() => {
  const due = afterDrawing;
  afterDrawing = [];
  enableControls();
  for (const step of due) step();
  lightGuide();
});

function readGuide() {
  say(`${state().words} ${table.querySelector(".guide p").innerText}`);
}

function lightGuide() {
  const guidance = table.querySelector(".guide p");
  if (guidance && !table.querySelector(".advice[data-source]")) light(isBusy() ? {} : guidance.dataset);
}

table.classList.add("scripted");
start();
lightGuide();
if (state().tone === "note") say(state().words, "note", { isLasting: true });
if (state().version === "0" && !isBusy()) deal();
