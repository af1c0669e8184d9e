// The analysis board. Each press asks the server for the page again, and only what has changed is put in.

import "../play/pointer.js";
import { causeIn, elementsOf, request } from "../common/posting.js";
import { accept, draw, overlay, show, state } from "../play/board.js";
import { heldCard, putBack } from "../play/hand.js";
import { arrow } from "../play/keyboard.js";
import { glideTime } from "../play/motion.js";
import { say } from "../play/remarks.js";
import { routeMoves } from "../play/route.js";
import { annotate } from "./annotations.js";

const main = document.querySelector("main");
const parts = [...main.querySelectorAll("[data-live]")];
// Each has `fields`, or a function that gives them once those before it are answered. A move has a `source`.
const queue = [];
// Until the player steps, the page opens wherever the server would, as on a review's first mistake.
let hasStepped = new URLSearchParams(location.search).has("at") || !state().address;
let isPlaying = false;
let asked = 0;
let pollTimer, playTimer, addressTimer;

/** Elements are kept where they can be, so that a press, the focus and the scroll outlive an answer. */
function morph(live, sent) {
  if (live.nodeName !== sent.nodeName) return live.replaceWith(sent);
  if (live.isEqualNode(sent)) return;
  if (live.nodeType !== Node.ELEMENT_NODE) return void (live.data = sent.data);
  for (const { name } of [...live.attributes]) if (!sent.hasAttribute(name)) live.removeAttribute(name);
  for (const { name, value } of sent.attributes) if (live.getAttribute(name) !== value) live.setAttribute(name, value);
  const children = [...sent.childNodes];
  for (const spare of [...live.childNodes].slice(children.length)) spare.remove();
  children.forEach((child, index) => (live.childNodes[index] ? morph(live.childNodes[index], child) : live.append(child)));
}

/** Gives the new `page`, or the `cause` of there being none. */
async function fetchPage(extra) {
  const form = document.getElementById("steps");
  const fields = { ...Object.fromEntries(new FormData(form)), ...extra };
  const reply = await (form.method === "post" ? request(form.action, fields) : request(`${form.action}?${new URLSearchParams(fields)}`));
  const page = elementsOf(reply.text);
  return page.querySelector(".board") ? { page } : { cause: causeIn(reply.text) ?? state().whenCut };
}

function take(page) {
  const before = state().at;
  page.querySelectorAll("[data-live]").forEach((sent, index) => parts[index] && morph(parts[index], sent));
  accept(page.querySelector(".board"));
  setPlaying(isPlaying);
  if (state().at !== before) {
    putBack();
    keepInView();
  }
  draw();
  pollLater();
}

function keepInView() {
  const [list, current] = [main.querySelector("nav.line"), main.querySelector("[aria-current=step]")];
  list.scrollTop = current ? current.offsetTop - (list.clientHeight - current.offsetHeight) / 2 : 0;
}

function pollLater(wait = Number(state().wait)) {
  clearTimeout(pollTimer);
  if (wait) pollTimer = setTimeout(poll, wait);
}

async function poll() {
  const number = asked;
  const { page } = queue.length ? {} : await fetchPage({ poll: 1, ...(!hasStepped && { at: "" }) });
  if (number !== asked || queue.length) return;
  if (page) take(page);
  else pollLater(2000);
}

async function send(intent) {
  hasStepped = true;
  asked += 1;
  queue.push(intent);
  if (intent.source) show(intent);
  if (queue.length > 1) return;
  main.toggleAttribute("data-busy", true);
  while (queue.length) {
    const { fields, card, size, source, target = "" } = queue[0];
    const { page, cause } = await fetchPage(card ? { carry: `${card} ${size} ${source} ${target}` } : fields.call?.() ?? fields);
    queue.shift();
    if (page) take(page);
    else {
      queue.length = 0;
      setPlaying(false);
      draw();
      pollLater();
    }
    say(cause ?? state().words, cause ? "refusal" : state().tone);
  }
  main.removeAttribute("data-busy");
  keepPlace();
  if (main.querySelector('[data-key="ArrowRight"]').value === state().at) setPlaying(false);
  if (isPlaying) playTimer = setTimeout(step, 300 + glideTime(), "ArrowRight");
}

/** So that a reload, or Back, finds these moves. Safari refuses many changes of address in quick succession. */
function keepPlace() {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => state().address && history.replaceState(null, "", state().address), 150);
}

function step(key) {
  const sideways = { ArrowUp: "up", ArrowDown: "down" }[key];
  send({ fields: () => ({ at: sideways ? state()[sideways] : main.querySelector(`[data-key="${key}"]`).value }) });
}

function setPlaying(playing) {
  if (!playing) clearTimeout(playTimer);
  isPlaying = playing;
  main.querySelector("[data-play]").setAttribute("aria-pressed", playing);
}

main.addEventListener("submit", (event) => {
  if (!event.target.matches("#steps, #act")) return;
  event.preventDefault();
  const { name, value, dataset } = event.submitter;
  setPlaying(false);
  if (dataset.key) step(dataset.key);
  else send({ fields: { [name]: value } });
});

main.addEventListener("click", ({ target, clientX, detail }) => {
  const graph = target.closest("svg[data-length]");
  if (graph) {
    const { left, width } = graph.getBoundingClientRect();
    setPlaying(false);
    send({ fields: { at: Math.round(((clientX - left) / width) * graph.dataset.length) } });
  } else if (target.closest("[data-play]")) {
    setPlaying(!isPlaying);
    if (isPlaying) step(main.querySelector('[data-key="ArrowRight"]').value === state().at ? "Home" : "ArrowRight");
  } else if (detail && document.activeElement.matches(".spot")) document.activeElement.blur();
});

// The arrows belong to the cards only once Tab has reached them.
addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape" && heldCard()) putBack();
  if (!/^(Arrow|Home$|End$)/.test(key) || event.altKey || event.ctrlKey || event.metaKey) return;
  if (target.matches(".notes") && /Up|Down/.test(key)) return;
  event.preventDefault();
  setPlaying(false);
  if (target.matches(".spot") && key.startsWith("Arrow")) arrow(key);
  else if (!(event.repeat && queue.length)) step(key);
});

overlay(() => queue.filter((intent) => intent.source));
routeMoves({
  send(intent) {
    setPlaying(false);
    send(intent);
  },
  isBusy: () => queue.length > 0,
});
main.classList.add("scripted");
annotate(() => queue.some((intent) => intent.source));
keepInView();
pollLater();
