// The coach at the table: Hint, Show me, playing the rest, the way back, and what is known of the deal.

import "./lamp.js";
import { onBoard, onDrawn, state } from "../play/board.js";
import { replies } from "./asking.js";
import { canPlay, putBack } from "../play/hand.js";
import { light } from "../play/lighting.js";
import { glideTime } from "../play/motion.js";
import { say } from "../play/remarks.js";
import { isBusy, refresh, send } from "../play/sender.js";

// A quick answer comes before "thinking" is shown or spoken.
const QUIET_FOR = 350;
const BETWEEN_MOVES = 250;
const strip = document.querySelector(".coach");
const stopButton = strip.querySelector(".stop");
const playOutButton = strip.querySelector(".play-out");
const hintButton = document.querySelector('.controls [name="ask"]');
// The question that is being answered or shown. Any change of the game ends it.
let current = null;
// A question put while a move was on its way.
let deferred = null;
let isShowing = false;
let isOwnMove = false;
let offersTheRest = false;
// Show me stops after a run of draws, where Play the rest goes on.
let showsOnlyDraws = false;
// The question whose moves are being followed: with or without the hidden cards.
let followed = "hint";
let nextMove;
// The version of the game for which a hint has shown its card, and will next show its move.
let nudgedAt = null;

async function ask(question) {
  clear();
  if (isBusy()) {
    deferred = question;
    return;
  }
  const asked = { at: performance.now() };
  current = asked;
  for await (const reply of replies(question, () => current === asked)) {
    if (reply.dataset.state === "stale") refresh();
    if (reply.dataset.state !== "waiting" || performance.now() - asked.at > QUIET_FOR) show(reply, question);
  }
}

function show(reply, question) {
  const { state: stage, move, draws } = reply.dataset;
  // Once help has been taken there is no streak, and the lamp gives its own answers.
  if (question.startsWith("agreed-") && !["away", "busy", "refused", "stale", "unreached"].includes(stage)) {
    document.querySelector("[data-in-a-row]")?.remove();
    strip.dispatchEvent(new Event("agreed"));
    if (question === "agreed-lamp") return clear();
  }
  if (move) followed = question.endsWith("hint") ? "hint" : "peek";
  if (stage === "found") {
    const { name, value } = reply.querySelector("button");
    send({ fields: { [name]: value } });
    return;
  }
  if (reply.dataset.nudge && document.documentElement.dataset.hintInSteps && !isShowing && nudgedAt !== state().version) {
    nudgedAt = state().version;
    reduceToNudge(reply);
  }
  if (replace(reply) && !isShowing) say(reply.querySelector("p").textContent);
  if (stage === "cost") strip.querySelector(".advice button").focus();
  light(reply.dataset);
  if (!isShowing || stage === "waiting") return;
  if (!reply.querySelector("[data-show]") || reply.querySelector("[data-spoilt]") || (showsOnlyDraws && !draws)) stopShowing();
  else nextMove = setTimeout(() => { isOwnMove = true; send({ fields: { move } }); }, BETWEEN_MOVES + glideTime());
}

function reduceToNudge(reply) {
  const words = reply.querySelector("p");
  words.replaceChildren(`${reply.dataset.nudge} `, ...words.querySelectorAll("small:not([data-odds])"));
  reply.replaceChildren(words);
  if (reply.dataset.target) delete reply.dataset.target;
}

/** Returns whether anything changed. */
function replace(reply) {
  const old = strip.querySelector(`.${reply.className}`);
  // It differs from one look to the next, and what has not changed must not be spoken again.
  delete reply.dataset.wait;
  if (old.isEqualNode(reply)) return false;
  old.replaceWith(reply);
  return true;
}

function clear() {
  clearTimeout(nextMove);
  [current, deferred] = [null, null];
  if (document.activeElement === playOutButton) hintButton.focus();
  playOutButton.hidden = true;
  const advice = strip.querySelector(".advice");
  if (advice.contains(document.activeElement)) hintButton.focus();
  replace(Object.assign(document.createElement("div"), { className: "advice", hidden: true }));
  light({});
}

function setShowing(showing) {
  if (!showing && document.activeElement === stopButton) hintButton.focus();
  isShowing = showing;
  stopButton.hidden = !showing;
}

function stopShowing() {
  if (!isShowing) return;
  clearTimeout(nextMove);
  deferred = null;
  setShowing(false);
}

document.getElementById("coach").addEventListener("submit", (event) => {
  if (event.submitter.hasAttribute("formaction")) return;
  event.preventDefault();
  stopShowing();
  if (canPlay() || isBusy()) ask(event.submitter.value);
});

// The lamp cannot light until the player has been asked.
strip.addEventListener("cost", () => ask("lamp"), { once: true });

strip.addEventListener("click", (event) => {
  const { target } = event;
  if (target.matches("[data-decline]")) {
    event.preventDefault();
    clear();
  }
  if (target === stopButton) stopShowing();
  if (target.matches("[data-show]")) {
    const { move, draws } = target.closest(".advice").dataset;
    putBack();
    showsOnlyDraws = draws > 1;
    [isOwnMove, offersTheRest] = [true, !showsOnlyDraws];
    setShowing(showsOnlyDraws);
    if (showsOnlyDraws) stopButton.focus();
    send({ fields: { move } });
  }
  if (target !== playOutButton) return;
  putBack();
  showsOnlyDraws = false;
  setShowing(true);
  ask(followed);
  stopButton.focus();
});

addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  stopShowing();
  if (strip.querySelector("[data-decline]")) clear();
});

onBoard(({ detail: { before } }) => {
  hintButton?.setAttribute("aria-disabled", !state().allowed.includes("move"));
  const waiting = deferred;
  if (state().version !== before.version) clear();
  if (isShowing && (!isOwnMove || state().tone || state().status !== "playing")) stopShowing();
  deferred = isShowing ? followed : waiting;
  if (offersTheRest) playOutButton.hidden = !state().allowed.includes("move");
  isOwnMove = offersTheRest = false;
});

onDrawn(() => {
  if (isBusy()) {
    // The player has moved on, so what is shown is about an older position.
    if (!isOwnMove) stopShowing();
    if (current) clear();
  } else if (deferred && canPlay()) ask(deferred);
  else deferred = null;
});

// The styles depend on which parts are in view, and Firefox 115 has no :has().
function markParts() {
  for (const part of ["advice", "stop", "lamp", "play-out"]) strip.classList.toggle(`with-${part}`, !strip.querySelector(`.${part}`).hidden);
  strip.classList.toggle("with-warning", Boolean(strip.querySelector('[data-verdict="impossible"]')));
}

new MutationObserver(markParts).observe(strip, { subtree: true, childList: true, attributeFilter: ["hidden"] });
markParts();

async function learnOfDeal() {
  for await (const reply of replies("deal")) {
    if (!reply.matches(".facts")) continue;
    replace(reply);
    if (reply.dataset.verdict === "impossible") say(reply.textContent);
  }
}

if (!strip.hidden && strip.querySelector('.facts[data-verdict="unchecked"]')) learnOfDeal();
