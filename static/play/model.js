// The board as plain data, apart from its drawing. It knows no rule: the server lists where each card may go.
//
//   board: { state, piles: Map(name -> pile) }
//   pile:  { name, size, count, playsTo, turns, parks, alias, cards }    the top card last; `size` counts those not drawn too
//   card:  { code, to, tap, marks, markup }               no code if it is face down

const MARKS = ["data-to", "data-tap", "data-needed", "data-within"];

export function readBoard(element) {
  const piles = [...element.querySelectorAll("[data-pile]")].map(readPile);
  return { state: { ...element.dataset }, piles: new Map(piles.map((pile) => [pile.name, pile])) };
}

function readPile({ dataset: { pile: name, size, count, playsTo, turns, parks, alias }, children }) {
  return { name, size: Number(size), count, playsTo, turns, parks, alias, cards: [...children].slice(1).map(readCard) };
}

function readCard(element) {
  const { card: code, to, tap } = element.dataset;
  const marks = Object.fromEntries(MARKS.map((name) => [name, element.getAttribute(name)]));
  return { code, to: to?.split(" ").filter(Boolean), tap, marks, markup: element.outerHTML };
}

export function emptied(board) {
  return { ...board, piles: new Map([...board.piles].map(([name, pile]) => [name, { ...pile, size: 0, cards: [] }])) };
}

/** Where an intent's card is in a pile, or -1. Cards may have left the pile since, but none been added. */
export function indexOfCard(codes, { card, size }) {
  return codes.findIndex((code, index) => code === card && codes.length - index <= size);
}

/**
 * The board as it should be once these intents are saved. `pairsGoTo` names the pile that takes pairs, if any.
 * A pile that an intent has changed is `touched`: the server's lists no longer hold for it.
 */
export function project(board, intents, pairsGoTo) {
  const piles = new Map([...board.piles].map(([name, pile]) => [name, { ...pile, cards: [...pile.cards] }]));
  for (const intent of intents) {
    const source = piles.get(intent.source);
    if (!source?.cards.length || intent.isUnlikely) continue;
    if (intent.card) carry(piles, source, intent, pairsGoTo);
    else turn(source, piles.get(source.playsTo));
  }
  return { ...board, piles };
}

function carry(piles, source, intent, pairsGoTo) {
  const index = indexOfCard(source.cards.map(({ code }) => code), intent);
  if (index < 0) return;
  const target = piles.get(intent.target ?? likelyTarget(piles, source, index));
  if (!target) {
    source.cards[index] = { ...source.cards[index], isWaiting: true };
    return;
  }
  const moved = source.cards.splice(index);
  const sink = piles.get(pairsGoTo) ?? target;
  if (sink !== target) moved.push(...target.cards.splice(-1));
  sink.cards.push(...moved);
  source.isTouched = target.isTouched = true;
  const uncovered = source.cards.at(-1);
  if (uncovered && !uncovered.code) source.cards.splice(-1, 1, { ...uncovered, isTurning: true });
}

/** Where a tapped card is shown until the server has chosen its place. */
function likelyTarget(piles, source, index) {
  const { to = [], tap } = source.cards[index];
  const isOpen = (name) => !piles.get(name).isTouched || piles.get(name).alias;
  const listed = tap && to.find(isOpen);
  const parking = index === source.cards.length - 1 && [...piles.values()].find(({ parks, cards }) => parks && !cards.length);
  return listed || (!source.turns && source.playsTo) || (!source.parks && parking?.name);
}

function turn(stock, waste) {
  if (!waste) return;
  const top = stock.cards.at(-1);
  if (top.code) {
    waste.cards.push(stock.cards.pop());
    if (stock.cards.length) stock.cards.push({ ...stock.cards.at(-1), isTurning: true });
  } else waste.cards.push({ ...top, isTurning: true });
  stock.isTouched = waste.isTouched = true;
}
