// Finding piles and cards on the page.

const all = [...document.querySelectorAll("#board [data-pile]")];

export const surface = document.querySelector("#board .surface");
/** What the page says of this game, such as `name`. */
export const table = document.querySelector("main").dataset;
/** What the server says of this game's moves, such as `oneTap`. */
export const layout = surface.dataset;
export const piles = () => all;
export const pileNamed = (name) => all.find((pile) => pile.dataset.pile === name);
export const pileOf = (card) => card.parentElement;
export const spotOf = (pile) => pile.firstElementChild;
/** A pile's cards, top card last. */
export const cardsOf = (pile) => [...pile.children].slice(1);
export const topOf = (pile) => cardsOf(pile).at(-1);
/** The pile that is pressed to turn, deal or redeal, if there is one. */
export const dealer = all.find((pile) => pile.dataset.turns);
/** Whether a press on this pile makes that move, as it shows no card to pick up. */
export const turnsAtAPress = (pile) => pile === dealer && !topOf(pile)?.dataset.card;
export const isSpread = (pile) => pile.dataset.spread === "down";
/** A place that nothing can fill is gone with its card. */
export const isGone = (pile) => Boolean(pile.dataset.vanishes) && !topOf(pile);
export const isAtHome = (pile) => pile.parentElement.matches(".homes");
/** Whether a pile is in the main part of the table, and not at its side. */
export const isInTableau = (pile) => !pile.parentElement.matches(".holding, .homes");
export const labelOf = (element) => element.getAttribute("aria-label");

/** The card and those that lie on it. */
export function runFrom(card) {
  const cards = cardsOf(pileOf(card));
  return cards.slice(cards.indexOf(card));
}

/** A screen reader presses a pile's button through the cards that cover it, as no real pointer can. */
export function pressesThrough({ target }) {
  const cover = target.matches("button.spot") ? cardsOf(pileOf(target)) : [];
  return cover.length > 0 && cover.every((card) => !card.getAnimations().length);
}

/** Where a card rests, whatever it is doing now, measured from the corner of the layout. */
export function restingPlace(card) {
  const pile = pileOf(card);
  return { x: pile.offsetLeft + card.offsetLeft, y: pile.offsetTop + card.offsetTop };
}
