// Keeps the server's clock ticking between replies.

import { written } from "../common/time.js";
import { onBoard, state } from "./board.js";

let timer;

function start() {
  const [clock, limit, since] = [Number(state().clock), Number(state().clockLimit), Date.now()];
  const tick = () => {
    const now = Math.min(clock + Date.now() - since, limit);
    document.querySelector("[data-time]").textContent = written(now);
    if (now < limit && !document.hidden) timer = setTimeout(tick, 1000 - (now % 1000));
  };
  clearTimeout(timer);
  tick();
}

onBoard(start);
start();
