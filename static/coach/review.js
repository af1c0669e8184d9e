// The review's strip of verdicts, kept in step with the table.

import { onBoard, state } from "../play/board.js";

const strip = document.querySelector(".strip");
const slider = document.querySelector('#steps [type="range"]');

function follow() {
  const marks = [...strip.children];
  const reached = marks.findLast((mark) => Number(mark.dataset.at) <= Number(state().at));
  for (const mark of marks) mark.removeAttribute("aria-current");
  reached.setAttribute("aria-current", "step");
  strip.scrollLeft = reached.offsetLeft - (strip.clientWidth - reached.clientWidth) / 2;
}

if (strip) {
  strip.addEventListener("click", (event) => {
    const mark = event.target.closest("a");
    if (!mark) return;
    event.preventDefault();
    slider.value = mark.dataset.at;
    slider.dispatchEvent(new Event("input"));
  });
  onBoard(follow);
  follow();
}
