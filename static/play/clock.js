// Keeps the server's clock ticking between replies.

import { onBoard, state } from "./board.js";

let timer;

export function written(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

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
