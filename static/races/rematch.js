// Takes a racer who is watching a replay back to the room when the next race begins.

import { standings } from "./polling.js";

const { poll, room } = document.getElementById("rematch").dataset;
let watched;

for await (const { number } of standings(poll)) {
  watched ??= number;
  if (number === watched) continue;
  location.assign(room);
  break;
}
