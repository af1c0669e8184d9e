"""A position as one short line, for the database. Stored games depend on this format: only add to it.

Cards are the letters a-z then A-Z, in the order AC AD AH AS 2C ... KS, and commas part piles. The fields,
split by `|`, are the columns or places, their face-down counts, the cells (`-` if free), the foundations'
counts, the stock, the waste and the redeals left. Then, as far as a game needs them: the base rank, the
reserve, the cards at home where their counts do not tell them, and the shuffles of redeals.
"""

from collections.abc import Iterable
from string import ascii_letters

from games.engine import Card, Position, Rules
from games.engine.cards import ACE, DECK, Cards
from games.engine.piles import CELL, FOUNDATION, RESERVE, STOCK, WASTE
from games.engine.position import Draft

_CARDS = dict(zip(ascii_letters, DECK, strict=True))


def pack_cards(cards: Iterable[Card]) -> str:
    return "".join([ascii_letters[card] for card in cards])


def unpack_cards(text: str) -> Cards:
    return tuple([_CARDS[letter] for letter in text])


def _pack_piles(piles: Iterable[Cards]) -> str:
    return ",".join(map(pack_cards, piles))


def _unpack_piles(text: str) -> list[Cards]:
    return list(map(unpack_cards, text.split(",")))


def pack(position: Position) -> str:
    rules, home, homes = position.rules, position.rules.home, position.of(FOUNDATION)
    table = rules.slices[rules.tableau.kind]
    fields = (
        _pack_piles(position.piles[table]),
        ",".join(map(str, position.face_down[table])),
        "".join([pack_cards(cards) or "-" for cards in position.of(CELL)]),
        ",".join([str(len(cards)) for cards in homes]) if home and home.counts_tell else "",
        pack_cards(position.stock),
        pack_cards(position.waste),
        "" if position.redeals is None else str(position.redeals),
    )
    further = (
        str(position.base) if rules.has_base else "",
        _pack_piles(position.of(RESERVE)),
        _pack_piles(homes) if home and home.keeps_order and not home.counts_tell else "",
        _pack_piles(position.orders),
    )
    return "|".join(fields) + f"|{'|'.join(further)}".rstrip("|")


def unpack(text: str, rules: Rules) -> Position:
    """It is not checked: under other options than it was packed with, `validate` may refuse it."""
    table, face_down, cells, counts, stock, waste, redeals, base, reserve, homes, orders, *_ = (
        text + "||||"
    ).split("|")
    draft, home = Draft(rules.empty), rules.home
    draft.redeals, draft.base = int(redeals) if redeals else None, int(base or ACE)
    draft.orders = tuple(_unpack_piles(orders)) if orders else ()
    for pile, cards in ((STOCK, stock[::-1]), (WASTE, waste)):
        if cards:
            draft[pile] = unpack_cards(cards)
    if homes:
        draft.piles[rules.slices[FOUNDATION]] = _unpack_piles(homes)
    if home and counts:
        for pile, count in zip(rules.piles_of[FOUNDATION], counts.split(","), strict=True):
            draft[pile] = home.stacked(rules, pile, int(count), draft.base)
    if reserve:
        draft.piles[rules.slices[RESERVE]] = piles = _unpack_piles(reserve)
        draft.face_down[rules.slices[RESERVE]] = [max(len(cards) - 1, 0) for cards in piles]
    draft.piles[rules.slices[CELL]] = [() if letter == "-" else (_CARDS[letter],) for letter in cells]
    draft.piles[rules.slices[rules.tableau.kind]] = _unpack_piles(table)
    draft.face_down[rules.slices[rules.tableau.kind]] = map(int, face_down.split(","))
    if home:
        home.fill(draft)
    return draft.done()
