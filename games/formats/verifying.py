"""Checking a solution, in whichever dialect and spelling of move text it wins."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine import IllegalMove, Kind, Move, Position, Rules, autoplay, play
from games.engine.errors import NoSuchPile
from games.engine.moves import moves_from
from games.engine.options import counted
from games.engine.piles import CELL_NAMES

from .errors import Notice, quoted
from .move_text import SOLVER_RULE, Written, written_moves
from .notation import read_move

EXPLICIT, CATALOGUE = "explicit", "catalogue"
_RUNS_LOST = "If fc-solve was run with -sn, which leaves out the length of a run, run it again with -snx."


class BadMove(NamedTuple):
    number: int  # among the written moves, from 1
    line: int
    text: str
    reason: str

    def __str__(self) -> str:
        return f"Move {self.number} ({self.text}, line {self.line}) is illegal. {self.reason}"


class Replay(NamedTuple):
    dialect: str
    moves: tuple[Move, ...]  # every legal move made, the automatic ones too
    position: Position  # where they lead
    played: int  # how many of the written moves were made
    written: int
    bad_move: BadMove | None = None


class Solution(Replay):
    """A replay, with what the reader chose and left out. Those are not fields, so it unpacks as a replay."""

    remarks: tuple[str, ...] = ()
    warnings: tuple[Notice, ...] = ()

    @property
    def won(self) -> bool:
        return self.position.is_won

    @property
    def verdict(self) -> str:
        """The outcome, for the player. A bad move has its number among the written ones."""
        return self._verdict(len(self.moves), str(self.bad_move or ""))

    def verdict_after(self, made: int) -> str:
        """The outcome as a viewer counts: `made` earlier moves, then these, the automatic ones too."""
        total, bad = made + len(self.moves), self.bad_move
        cause = bad and f"After move {total}, {quoted(bad.text)} on line {bad.line} is illegal. {bad.reason}"
        return self._verdict(total, cause or "")

    def _verdict(self, moves: int, fault: str) -> str:
        rules, spare = self.position.rules, self.written - self.played
        if self.won:
            sentences = [f"Wins in {counted(moves, 'move')}."]
        else:
            short = f"Every move is legal, but they end with {rules.win.left_to_do(self.position)}."
            sentences = ["Does not win.", fault or short]
        if len(_dialects(rules)) > 1:
            sentences.append(f"Read in the {self.dialect} dialect.")
        sentences += self.remarks
        if self.won and spare:
            sentences.append(f"It is won with {counted(spare, 'written move')} to spare.")
        return " ".join(sentences)


class Spelling(NamedTuple):
    """Another program's names for the piles."""

    letters: dict[int, int]
    remark: str = ""


def check_solution(text: str, position: Position) -> Solution:
    """Replay move text in the dialect that wins, or else the one that gets further. Raises FormatError."""
    written, warnings = written_moves(text, position.rules)
    replays = [
        (_replay(written, position, dialect, spelling), spelling)
        for spelling in _spellings(written, position)
        for dialect in _dialects(position.rules)
    ]
    replay, spelling = max(replays, key=lambda tried: (tried[0].position.is_won, tried[0].played))
    solution = Solution(*replay)
    solution.warnings = tuple(warnings)
    solution.remarks = (spelling.remark,) if spelling.remark else ()
    if solution.bad_move and SOLVER_RULE in text and not any("v" in move.text for move in written):
        solution.remarks += (_RUNS_LOST,)
    return solution


def _dialects(rules: Rules) -> tuple[str, ...]:
    return (EXPLICIT,) if not rules.columns else (EXPLICIT, CATALOGUE)


def _spellings(written: list[Written], position: Position) -> Iterator[Spelling]:
    yield Spelling({})
    if not position.rules.columns:
        return
    targets = {move.text[-1] for move in written if len(move.text) == 2}
    if "f" in targets and "h" not in targets:
        yield Spelling(str.maketrans("f", "h"), "The letter f was read as home.")
    held = position.of(Kind.CELL)
    cells, half = CELL_NAMES[: len(held)], len(held) // 2
    if half and position.rules.setting("filled") == half and all(held[:half]) and not any(held[half:]):
        remark = f"It starts from PySol's layout, which fills cells {', '.join(cells[::2])}."
        yield Spelling(str.maketrans(cells[::2] + cells[1::2], cells), remark)


def _replay(written: list[Written], position: Position, dialect: str, spelling: Spelling) -> Replay:
    moves: list[Move] = []
    played, bad_move = 0, None
    for line, text in written:
        if position.is_won:
            break
        try:
            is_respelt = len(text) == 2 and text[0].translate(spelling.letters) != "h"
            move = read_move(text.translate(spelling.letters) if is_respelt else text, position)
            if dialect == CATALOGUE and "v" not in text:
                move = _longest(move, position)
            position = play(position, move)
        except IllegalMove as refusal:
            bad_move = BadMove(played + 1, line, text, _reason(refusal, text, position.rules))
            break
        played += 1
        moves.append(move)
        if dialect == CATALOGUE:
            position, automatic = autoplay(position, move)
            moves += automatic
    return Replay(dialect, tuple(moves), position, played, len(written), bad_move)


def _reason(refusal: IllegalMove, text: str, rules: Rules) -> str:
    if not isinstance(refusal, NoSuchPile):
        return str(refusal)
    piles = f"columns are {' '.join(rules.names[pile] for pile in rules.piles_of[Kind.COLUMN])}"
    if cells := rules.piles_of[Kind.CELL]:
        piles += f" and whose cells are {' '.join(CELL_NAMES[: len(cells)])}"
    return f"{quoted(text)} is not a move in {rules.name}, whose {piles}."


def _longest(move: Move, position: Position) -> Move:
    """The longest run that can make this move, if any can."""
    if move.source.kind is not Kind.COLUMN or move.source not in position.rules.piles:
        return move
    runs = (other for other in moves_from(position, move.source) if other.target == move.target)
    return max(runs, key=lambda run: run.size, default=move)
