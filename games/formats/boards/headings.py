"""The headed lines of a board: foundations, cells, stock, waste and passes."""

import re
from dataclasses import replace
from typing import NamedTuple

from games.engine import Card, InvalidPosition, Kind, Position, Rules, Suit
from games.engine.cards import ACE, KING, RANK_LETTERS
from games.engine.options import counted
from games.engine.parts import FinishedRuns
from games.engine.piles import STOCK, WASTE
from games.engine.validation import arrange, validate
from games.engine.words import _

from ..errors import FormatError, quoted
from ..names import words_of
from .lines import Line

_FOUNDATION = re.compile(r"([CDHS♣♦♥♠])-?(1[0-3]|[0-9ATJQK])")
_RANKS = {letter: rank for rank, letter in enumerate(RANK_LETTERS, 1)}
# Klondike-Solver writes the stock between arrows.
_ARROWS = re.compile(r"^[\s\",;]*==>|<==[\s\",;]*$")


class Sheet(NamedTuple):
    """A board as it is written."""

    rules: Rules
    cells: tuple[Card | None, ...]
    foundations: tuple[int, ...]
    stock: tuple[Card, ...]
    waste: tuple[Card, ...]
    redeals: int | None
    columns: tuple[tuple[Card, ...], ...] = ()
    face_down: tuple[int, ...] = ()

    @property
    def position(self) -> Position:
        """Raises InvalidPosition."""
        rules, home = self.rules, self.rules.home
        table = rules.piles_of[rules.tableau.kind]
        cards = dict(zip(table, self.columns, strict=True))
        cards |= {
            pile: (card,) for pile, card in zip(rules.piles_of[Kind.CELL], self.cells, strict=True) if card
        }
        for pile, count in zip(rules.piles_of[Kind.FOUNDATION], self.foundations, strict=False):
            cards[pile] = home.stacked(rules, pile, count, ACE) if home else ()
        for pile, held in ((STOCK, self.stock[::-1]), (WASTE, self.waste)):
            if held and pile not in rules.index:
                raise InvalidPosition(_("{game} has no stock or waste.", game=rules.name))
            cards |= {pile: held} if held else {}
        position = replace(
            arrange(rules, cards, dict(zip(table, self.face_down, strict=True))), redeals=self.redeals
        )
        validate(position)
        return position


def without_columns(headed: dict[str, Line], rules: Rules) -> Sheet:
    """All of the position that the headed lines give."""
    talon = headed.get("Talon", Line())
    stock = talon._replace(text=_ARROWS.sub("", talon.text)).cards()
    return Sheet(
        rules,
        cells=_cells(headed.get("Freecells", Line()), rules),
        foundations=_foundations(headed.get("Foundations", Line()), rules),
        stock=stock,
        waste=headed.get("Waste", Line()).cards(),
        redeals=_redeals(headed.get("Passes"), rules, stock),
    )


def _cells(line: Line, rules: Rules) -> tuple[Card | None, ...]:
    cells, most = [word.card for word in line.words(gaps=True)], len(rules.piles_of[Kind.CELL])
    if any(cells[most:]):
        cells = [card for card in cells if card]
        if len(cells) > most:
            room = f"this game of {rules.name} has {counted(most, 'cell')}"
            raise FormatError(f"The cells hold {counted(len(cells), 'card')}, but {room}.", line.number)
    return (*cells, *[None] * most)[:most]


def _foundations(line: Line, rules: Rules) -> tuple[int, ...]:
    slots = len(rules.piles_of[Kind.FOUNDATION]) if rules.home and rules.home.counts_tell else 0
    ranks: dict[int, int] = {}
    for word, card in words_of(line.text):
        if match := _FOUNDATION.fullmatch(word.upper()):
            suit = next(suit for suit in Suit if match[1] in (suit.letter, suit.symbol))
            rank = _RANKS.get(match[2]) or int(match[2])
        elif card:
            suit, rank = card.suit, card.rank
        else:
            cause = f"{quoted(word)} is not a foundation. Write the suit, then its top rank, as in H-6."
            raise FormatError(cause, line.number)
        if not slots:
            raise FormatError(f"{rules.name} has no foundations.", line.number)
        if rules.group(FinishedRuns):
            if rank not in (0, KING):
                cause = f"{quoted(word)} is not a finished run. Write the king of each, as in S-K."
                raise FormatError(cause, line.number)
            ranks[suit] = ranks.get(suit, 0) + rank
        elif free := [slot for slot in range(suit, slots, 4) if slot not in ranks]:
            ranks[free[0]] = rank
        else:
            cause = f"{rules.name} has only {counted(rules.decks, 'foundation')} for {suit.word}."
            raise FormatError(cause, line.number)
    return tuple(ranks.get(slot, 0) for slot in range(slots))


def _redeals(line: Line | None, rules: Rules, stock: tuple[Card, ...]) -> int | None:
    passes = None if rules.empty.redeals is None else rules.empty.redeals + 1
    given = " ".join(word for word, _card in words_of(line.text)).lower() if line else ""
    if not line or (given == "unlimited" and passes is None):
        return None if passes is None else passes - 1
    if passes is None:
        cause = "This board limits the passes, but the game chosen does not. Choose 1 or 3 passes."
        raise FormatError(cause, line.number)
    match = re.fullmatch("([0-9])(?: left)?", given)
    if not match or not bool(stock) <= int(match[1]) <= passes:
        most = counted(passes, "pass", "passes")
        cause = f"The passes left, counting this one, cannot be {quoted(given)} in a game of {most}."
        raise FormatError(cause, line.number)
    return max(int(match[1]) - 1, 0)
