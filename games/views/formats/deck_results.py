"""The results of reading a deck file, as they travel in the page. So any node can serve any page of them."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple, Self

from games.formats.decks import Deck, DeckFile
from games.formats.errors import Notice
from games.formats.snapshot import pack_cards, unpack_cards
from games.views.common.uploads import sealed, unsealed


class DeckResults(NamedTuple):
    key: str  # what was read, and how
    file_name: str
    numbering: str
    direction: str
    warnings: list[str]
    # For each deck its line, its packed cards, and its faults as JSON. Only a page of them is unpacked.
    rows: list[tuple[int, str, str, bool]]

    @classmethod
    def of(cls, reading: DeckFile, key: str, file_name: str, numbering: str) -> Self:
        rows = [
            (
                deck.line,
                pack_cards(deck.cards),
                json.dumps([[(n.cause, n.line) for n in notices] for notices in deck[3:]])
                if any(deck[3:])
                else "",
                bool(deck.errors),
            )
            for deck in reading.decks
        ]
        return cls(key, file_name, numbering, reading.direction, list(map(str, reading.warnings)), rows)

    @classmethod
    def from_field(cls, field: str) -> Self:
        """Raises ValidationError."""
        return cls(*json.loads(unsealed(field, "decks")))

    def as_field(self) -> str:
        return sealed(json.dumps(self, separators=(",", ":")).encode(), "decks")

    @property
    def numbers(self) -> range:
        return range(1, len(self.rows) + 1)

    @property
    def faulty(self) -> list[int]:
        return [number for number, row in enumerate(self.rows, 1) if row[2]]

    @property
    def in_error(self) -> int:
        return sum(row[3] for row in self.rows)

    def decks(self, numbers: Iterable[int]) -> list[Deck]:
        decks = []
        for number in numbers:
            line, cards, faults, _ = self.rows[number - 1]
            warnings, errors = map(_notices, json.loads(faults) if faults else ((), ()))
            decks.append(Deck(number, line, unpack_cards(cards), warnings, errors))
        return decks


def _notices(rows: Iterable[Any]) -> tuple[Notice, ...]:
    return tuple(Notice(*row) for row in rows)
