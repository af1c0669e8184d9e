// Stepping, playing and scrubbing through a line of play.

import { gettext } from "../common/words.js";
import { causeIn } from "../common/posting.js";
import { accept, draw, onBoard, state } from "./board.js";
import { glideTime } from "./motion.js";
import { say } from "./remarks.js";

const KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
const form = document.getElementById("steps");
const slider = form.querySelector('[type="range"]');
const playButton = form.querySelector("[data-play]");
let timer, addressTimer;

htmx.defineExtension("keep-cards", {
  isInlineSwap: () => false,
  handleSwap(style, _target, fragment) {
    if (style !== "keep-cards") return false;
    accept(fragment.querySelector(".board"));
    return [];
  },
});

const isPlaying = () => playButton.getAttribute("aria-pressed") === "true";

function stepBy(moves) {
  slider.value = Math.max(0, Math.min(Number(slider.value) + moves, slider.max));
  htmx.trigger(form, "step");
}

function setPlaying(playing) {
  clearTimeout(timer);
  playButton.setAttribute("aria-pressed", playing);
}

playButton.hidden = false;
playButton.addEventListener("click", () => {
  setPlaying(!isPlaying());
  if (isPlaying()) stepBy(slider.value === slider.max ? -Infinity : 1);
});

slider.addEventListener("input", () => {
  setPlaying(false);
  stepBy(0);
});

for (const button of form.querySelectorAll("[data-step]")) {
  // Its value is for the page as it was loaded, and htmx would send that of a submit button with every later step.
  button.type = "button";
  button.removeAttribute("name");
  button.addEventListener("click", () => {
    setPlaying(false);
    stepBy(Number(button.dataset.step));
  });
}

addEventListener("keydown", (event) => {
  if (!(event.key in KEYS) || event.altKey || event.target.matches("input, select, textarea")) return;
  event.preventDefault();
  setPlaying(false);
  stepBy(KEYS[event.key]);
});

/** So that a reload, or Back, finds this move. Safari refuses many changes of address in quick succession. */
function keepPlace() {
  const url = new URL(location.href);
  url.searchParams.set("at", state().at);
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", url), 150);
}

onBoard(() => {
  keepPlace();
  document.querySelector("#analyse button")?.setAttribute("value", state().at);
  draw();
  say(state().words);
  if (state().at === slider.max) setPlaying(false);
  if (isPlaying()) timer = setTimeout(stepBy, 300 + glideTime(), 1);
});

form.addEventListener("htmx:afterRequest", ({ detail: { successful, xhr } }) => {
  if (successful) return;
  setPlaying(false);
  slider.value = state().at;
  say(causeIn(xhr.responseText) ?? gettext("The connection is lost. Try again in a moment."), "refusal");
});
