// Where a move could not tell whether there are moves left, the coach finishes the check.

import { onDrawn, state } from "../play/board.js";
import { isBusy, refresh } from "../play/sender.js";
import { sleep } from "../common/posting.js";
import { replies, restLeft } from "./asking.js";

// A player who moves on sooner than this has not run out of moves.
const PAUSE = 400;
// The version of the game that is being asked about.
let about = null;

async function update() {
  const version = "undecided" in state() && !isBusy() ? state().version : null;
  if (version === about?.version) return;
  const asked = { version };
  about = asked;
  if (!version) return;
  await sleep(Math.max(PAUSE, restLeft("dead-end")));
  for await (const reply of replies("dead-end", () => about === asked)) if (reply.dataset.state === "stuck") refresh();
}

onDrawn(update);
update();
