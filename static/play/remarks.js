// The live region.

const region = document.getElementById("remark");
const SHOWN_FOR = 4500;
let fading;

/** With the tone "refusal" or "note" the words are shown for a while, as well as spoken. */
export function say(words, tone = "", { isLasting = false } = {}) {
  clearTimeout(fading);
  // Replacing the node makes a screen reader repeat words that are the same as the last.
  region.replaceChildren(words);
  region.dataset.tone = tone;
  if (tone) fading = setTimeout(() => { region.dataset.tone = ""; }, isLasting ? 3 * SHOWN_FOR : SHOWN_FOR);
}
