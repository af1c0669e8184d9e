// Finding piles and cards on the page.

const all = [...document.querySelectorAll("#board [data-pile]")];

/** What the engine says of this table, such as `turnText`. */
export const table = document.querySelector("main").dataset;
export const piles = () => all;
export const pileNamed = (name) => all.find((pile) => pile.dataset.pile === name);
export const pileOf = (card) => card.parentElement;
export const spotOf = (pile) => pile.firstElementChild;
/** A pile's cards, top card last. */
export const cardsOf = (pile) => [...pile.children].slice(1);
export const topOf = (pile) => cardsOf(pile).at(-1);
export const is = (pile, kind) => pile.classList.contains(kind);
export const ofKind = (kind) => all.filter((pile) => is(pile, kind));
/** Whether a pile is in the main part of the table, and not the row of stock, cells and foundations. */
export const isInTableau = (pile) => !pile.closest(".top");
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
