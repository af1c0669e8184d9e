"""The headed lines of a board: foundations, cells, stock, waste and passes."""

import re

from games.engine import Card, Position, Rules, Suit
from games.engine.cards import KING, RANK_LETTERS
from games.engine.options import counted

from ..errors import FormatError, quoted
from ..names import words_of
from .lines import Line

_FOUNDATION = re.compile(r"([CDHS♣♦♥♠])-?(1[0-3]|[0-9ATJQK])")
_RANKS = {letter: rank for rank, letter in enumerate(RANK_LETTERS, 1)}
# Klondike-Solver writes the stock between arrows.
_ARROWS = re.compile(r"^[\s\",;]*==>|<==[\s\",;]*$")


def without_columns(headed: dict[str, Line], rules: Rules) -> Position:
    """All of the position that the headed lines give."""
    talon = headed.get("Talon", Line())
    stock = talon._replace(text=_ARROWS.sub("", talon.text)).cards()
    return Position(
        rules,
        columns=(),
        face_down=(),
        cells=_cells(headed.get("Freecells", Line()), rules),
        foundations=_foundations(headed.get("Foundations", Line()), rules),
        stock=stock,
        waste=headed.get("Waste", Line()).cards(),
        redeals=_redeals(headed.get("Passes"), rules, stock),
    )


def _cells(line: Line, rules: Rules) -> tuple[Card | None, ...]:
    cells = [word.card for word in line.words(gaps=True)]
    if any(cells[rules.cells :]):
        cells = [card for card in cells if card]
        if len(cells) > rules.cells:
            room = f"this game of {rules.name} has {counted(rules.cells, 'cell')}"
            raise FormatError(f"The cells hold {counted(len(cells), 'card')}, but {room}.", line.number)
    return (*cells, *[None] * rules.cells)[: rules.cells]


def _foundations(line: Line, rules: Rules) -> tuple[int, ...]:
    slots = len(rules.empty_foundations())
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
        if not rules.home_sources:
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
    given = " ".join(word for word, _ in words_of(line.text)).lower() if line else ""
    if not line or (given == "unlimited" and rules.passes is None):
        return None if rules.passes is None else rules.passes - 1
    if rules.passes is None:
        cause = "This board limits the passes, but the game chosen does not. Choose 1 or 3 passes."
        raise FormatError(cause, line.number)
    match = re.fullmatch("([0-9])(?: left)?", given)
    if not match or not bool(stock) <= int(match[1]) <= rules.passes:
        most = counted(rules.passes, "pass", "passes")
        cause = f"The passes left, counting this one, cannot be {quoted(given)} in a game of {most}."
        raise FormatError(cause, line.number)
    return max(int(match[1]) - 1, 0)
