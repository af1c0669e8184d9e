// Lighting a move on the cards, for a hint or the guide.

import { cardsOf, pileNamed } from "./piles.js";

/** Light the top `size` cards of one pile, and the pile that they go to. With no source, light nothing. */
export function light({ source, size, target }) {
  for (const each of document.querySelectorAll(".hinted, .hinted-place")) each.classList.remove("hinted", "hinted-place");
  if (!source) return;
  const pile = pileNamed(source);
  // A turn has no target. Its own button is lit, where the stock has one.
  const turn = target === "" && (document.querySelector("#board .turn") ?? pile);
  if (!turn || turn === pile) for (const card of cardsOf(pile).slice(-size)) card.classList.add("hinted");
  (turn || pileNamed(target))?.classList.add("hinted-place");
}
