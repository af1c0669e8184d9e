// Takes a racer who is watching a replay to the next race when it begins.

import { goToRaceAfter, standings } from "./polling.js";

let watched;

for await (const standing of standings()) {
  watched ??= standing.number;
  if (goToRaceAfter(watched, standing)) break;
}
