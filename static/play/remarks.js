// The live region.

const region = document.getElementById("remark");
const SHOWN_FOR = 4500;
let fading;

/** With the tone "refusal" or "note" the words are shown for a while, as well as spoken. */
export function say(words, tone = "") {
  clearTimeout(fading);
  // Replacing the node makes a screen reader repeat words that are the same as the last.
  region.replaceChildren(words);
  region.dataset.tone = tone;
  if (tone) fading = setTimeout(() => { region.dataset.tone = ""; }, SHOWN_FOR);
}

/** The cause that an error reply gives, if it is one of ours. */
export function causeIn(request) {
  const page = new DOMParser().parseFromString(request.responseText, "text/html");
  return page.querySelector("[data-problem]")?.textContent;
}
