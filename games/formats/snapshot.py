"""A position as one short line, for the database. Stored games depend on this format: never change it.

Cards are the letters a-z then A-Z, in the order AC AD AH AS 2C ... KS. The fields, split by `|`, are the
columns, their face-down counts, the cells (`-` if free), the foundations, stock, waste and redeals left.
"""

from collections.abc import Iterable
from string import ascii_letters

from games.engine import Card, Position, Rules
from games.engine.cards import DECK

_CARDS = dict(zip(ascii_letters, DECK, strict=True))


def pack_cards(cards: Iterable[Card | None]) -> str:
    return "".join(["-" if card is None else ascii_letters[card] for card in cards])


def unpack_cards(text: str) -> tuple[Card, ...]:
    return tuple([_CARDS[letter] for letter in text])


def pack(position: Position) -> str:
    return "|".join(
        (
            ",".join(map(pack_cards, position.columns)),
            ",".join(map(str, position.face_down)),
            pack_cards(position.cells),
            ",".join(map(str, position.foundations)),
            pack_cards(position.stock),
            pack_cards(position.waste),
            "" if position.redeals is None else str(position.redeals),
        )
    )


def unpack(text: str, rules: Rules) -> Position:
    columns, face_down, cells, foundations, stock, waste, redeals = text.split("|")
    return Position(
        rules,
        tuple(map(unpack_cards, columns.split(","))),
        tuple(map(int, face_down.split(","))),
        tuple(map(_CARDS.get, cells)),
        tuple(map(int, foundations.split(","))) if foundations else (),
        unpack_cards(stock),
        unpack_cards(waste),
        int(redeals) if redeals else None,
    )
