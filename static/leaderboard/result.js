// The panel that ends a game: it keeps clear of the foundations, and brings the strip's streak up to date.

import { onBoard, onDrawn, state } from "../play/board.js";

const PLACES = ["", ...["center", "start", "end"].flatMap((across) => ["end", "start", "center"].map((down) => `${down} ${across}`))];

function overlap(one, other) {
  const along = (low, high) => Math.max(Math.min(one[high], other[high]) - Math.max(one[low], other[low]), 0);
  return along("left", "right") * along("top", "bottom");
}

function place() {
  const panel = document.querySelector(".verdict.ended");
  if (!panel) return;
  panel.closest("main").classList.toggle("is-won", state().status === "won");
  const homes = [...document.querySelectorAll(".homes .pile")].map((pile) => pile.getBoundingClientRect());
  const covered = PLACES.map((each) => {
    panel.style.placeSelf = each;
    // Not its own rectangle, which moves as it arrives.
    const { x, y } = panel.offsetParent.getBoundingClientRect();
    const box = new DOMRect(x + panel.offsetLeft, y + panel.offsetTop, panel.offsetWidth, panel.offsetHeight);
    return homes.reduce((area, home) => area + overlap(box, home), 0);
  });
  panel.style.placeSelf = PLACES[covered.indexOf(Math.min(...covered))];
}

onBoard(() => {
  const latest = document.querySelector("template[data-records]");
  if (latest) document.querySelector(".records")?.replaceWith(latest.content.cloneNode(true));
});
onDrawn(place);
addEventListener("resize", place);
place();
