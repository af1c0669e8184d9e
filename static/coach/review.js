// The review's graph and list of moves, kept in step with the table.

import { onBoard, state } from "../play/board.js";

const review = document.querySelector(".review");
const moves = [...review.querySelectorAll(".moves a")];
const graph = review.querySelector(".graph svg");
const slider = document.querySelector('#steps [type="range"]');

function goTo(at) {
  slider.value = at;
  slider.dispatchEvent(new Event("input"));
}

function follow() {
  const at = Number(state().at);
  const reached = moves.findLast((move) => Number(move.dataset.at) <= at);
  for (const move of moves) move.removeAttribute("aria-current");
  reached.setAttribute("aria-current", "step");
  const list = reached.closest("ol");
  list.scrollTop = reached.offsetTop - (list.clientHeight - reached.clientHeight) / 2;
  graph.querySelector(".now").setAttribute("d", `M${(1000 * at) / (Number(slider.max) || 1)} 0v100`);
  review.querySelector("[data-reading]").textContent = `: ${reached.querySelector("small").textContent}`;
  review.querySelector('[name="at"]').value = at;
}

if (moves.length) {
  review.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-at]");
    if (!link) return;
    event.preventDefault();
    goTo(link.dataset.at);
  });
  graph.addEventListener("click", ({ clientX }) => {
    const { left, width } = graph.getBoundingClientRect();
    goTo(Math.round(((clientX - left) / width) * slider.max));
  });
  onBoard(follow);
  follow();
}
