// Sends each key to what it stands for. A control names its own key in `data-key`.

import { putBack, turnStock } from "./hand.js";
import { arrow, focusBoard, readPile } from "./keyboard.js";
import { dealer } from "./piles.js";
import { beginsMove, field } from "./typing.js";

const controlFor = (key) => document.querySelector(`main [data-key="${CSS.escape(key)}"]`);

function actionFor({ key, ctrlKey, metaKey, altKey, shiftKey, target }) {
  const letter = key.toLowerCase();
  const inField = target.matches("input, select, textarea");
  if (altKey || (inField && (target !== field || field.value))) return null;
  if (ctrlKey || metaKey) {
    const control = letter === "y" || (letter === "z" && shiftKey) ? "r" : letter === "z" && "u";
    return control && (() => controlFor(control)?.click());
  }
  if (document.querySelector("dialog[open]") && key !== "?") return null;
  if (key.startsWith("Arrow")) return () => arrow(key);
  if (!document.documentElement.dataset.shortcuts) return null;
  if (key === "." && dealer) return turnStock;
  if (letter === "t") return readPile;
  // In a game with a reserve, r begins a move.
  return !beginsMove(letter) && controlFor(letter) && (() => controlFor(letter).click());
}

addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    putBack();
    field.value = "";
    if (event.target === field) focusBoard();
    return;
  }
  const action = actionFor(event);
  if (action) {
    event.preventDefault();
    action();
  } else if (startsTyping(event)) {
    // The key itself then lands in the field.
    field.focus();
  }
});

function startsTyping({ key, ctrlKey, metaKey, altKey, target }) {
  const listening = document.documentElement.dataset.shortcuts || target.matches(".spot");
  const elsewhere = ctrlKey || metaKey || altKey || target.matches("input, select, textarea, .sheet, .sheet *");
  return listening && !elsewhere && beginsMove(key.toLowerCase());
}
