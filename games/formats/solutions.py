"""Checking a solution, in either dialect of move text."""

from typing import NamedTuple

from games.engine import IllegalMove, Kind, Move, Position, autoplay, play
from games.engine.moves import moves_from
from games.engine.options import counted

from .move_text import Written, written_moves
from .notation import read_move

EXPLICIT, CATALOGUE = "explicit", "catalogue"


class BadMove(NamedTuple):
    number: int  # among the written moves, from 1
    line: int
    text: str
    reason: str

    def __str__(self) -> str:
        return f"Move {self.number} ({self.text}, line {self.line}) is illegal. {self.reason}"


class Solution(NamedTuple):
    dialect: str
    moves: tuple[Move, ...]  # every legal move made, the automatic ones too
    position: Position  # where they lead
    played: int  # how many of the written moves were made
    written: int
    bad_move: BadMove | None = None

    @property
    def won(self) -> bool:
        return self.position.is_won

    @property
    def verdict(self) -> str:
        """The outcome, for the player."""
        dialect = f"Read in the {self.dialect} dialect"
        if self.won:
            spare = self.written - self.played
            unused = f" It is won with {counted(spare, 'written move')} to spare." if spare else ""
            return f"Wins in {counted(len(self.moves), 'move')}. {dialect}.{unused}"
        left = counted(52 * self.position.rules.decks - sum(self.position.foundations), "card")
        cause = self.bad_move or f"Every move is legal, but they end with {left} still to go home."
        return f"Does not win. {cause} {dialect}."


def check_solution(text: str, position: Position) -> Solution:
    """Replay move text in the dialect that wins, or else the one that gets further. Raises FormatError."""
    written = written_moves(text)
    replays = [_replay(written, position, dialect) for dialect in (EXPLICIT, CATALOGUE)]
    return max(replays, key=lambda replay: (replay.won, replay.played))


def _replay(written: list[Written], position: Position, dialect: str) -> Solution:
    moves: list[Move] = []
    played, bad_move = 0, None
    for line, text in written:
        if position.is_won:
            break
        move = read_move(text, position)
        if dialect == CATALOGUE and "v" not in text:
            move = _longest(move, position)
        try:
            position = play(position, move)
        except IllegalMove as refusal:
            bad_move = BadMove(played + 1, line, text, str(refusal))
            break
        played += 1
        moves.append(move)
        if dialect == CATALOGUE:
            position, automatic = autoplay(position, move)
            moves += automatic
    return Solution(dialect, tuple(moves), position, played, len(written), bad_move)


def _longest(move: Move, position: Position) -> Move:
    """The longest run that can make this move, if any can."""
    if move.source.kind is not Kind.COLUMN or move.source not in position.rules.piles:
        return move
    runs = (other for other in moves_from(position, move.source) if other.target == move.target)
    return max(runs, key=lambda run: run.size, default=move)
