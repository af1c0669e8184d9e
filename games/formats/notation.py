"""One move as text: its source, its destination, and `v` with a hexadecimal count where needed."""

import re
from collections.abc import Iterable

from games.engine import HOME, TURN, Kind, Move, Position, play
from games.engine.moves import movable_run
from games.engine.piles import CELLS, COLUMNS, FOUNDATIONS, STOCK, WASTE

from .errors import FormatError

PILES = {pile.name: pile for pile in (*COLUMNS, *CELLS, *FOUNDATIONS, HOME, STOCK, WASTE)}
_PILE = "|".join(sorted(PILES, key=len, reverse=True))
MOVE = re.compile(f"({_PILE})({_PILE})(?:v([1-9a-f]))?")
TURN_SPELLINGS = ("sw", "s", "ws")


def read_move(text: str, position: Position) -> Move:
    """The move that `text` means here, legal or not. Raises FormatError.

    Without a count, a move onto a card takes as much of the run as the ranks call for; any other is one card.
    """
    spelled = text.strip().lower()
    if spelled in TURN_SPELLINGS:
        return TURN
    match = MOVE.fullmatch(spelled)
    if not match or match[1] == HOME.name:
        raise FormatError(f"“{text[:20]}” is not a move. Write the source, then the destination, as in 3a.")
    source, target = PILES[match[1]], PILES[match[2]]
    if target.kind is Kind.FOUNDATION:
        target = HOME
    if match[3]:
        return Move(source, target, int(match[3], 16))
    if source.kind is target.kind is Kind.COLUMN and max(source.slot, target.slot) < len(position.columns):
        run, onto = movable_run(position, source), position.cards(target)
        for size, card in enumerate(reversed(run), 1):
            if onto and position.rules.takes(onto, card):
                return Move(source, target, size)
    return Move(source, target)


def write_move(move: Move, position: Position) -> str:
    """The text of a move that is about to be made in this position."""
    if move.target.kind is Kind.FOUNDATION:
        return move.source.name + HOME.name
    needs_count = move.size > 1 and not position.cards(move.target)
    return move.source.name + move.target.name + (f"v{move.size:x}" if needs_count else "")


def write_moves(moves: Iterable[Move], position: Position) -> str:
    """A line of play from this position, every move written. Raises IllegalMove."""
    words = []
    for move in moves:
        words.append(write_move(move, position))
        position = play(position, move)
    return " ".join(words)


def walk(text: str, position: Position) -> list[tuple[Move, Position]]:
    """Each move of our own move text, with the position after it. Raises FormatError or IllegalMove."""
    steps = []
    for word in text.split():
        move = read_move(word, position)
        position = play(position, move)
        steps.append((move, position))
    return steps
