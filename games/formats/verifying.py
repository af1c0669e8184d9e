"""Checking a solution, in whichever dialect and spelling of move text it wins."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from games.engine import TURN, IllegalMove, Move, Position, Rules, autoplay, play
from games.engine.errors import NoSuchPile
from games.engine.moves import moves_from
from games.engine.parts import Cells
from games.engine.piles import CELL, CELL_NAMES, COLUMN, STOCK, WASTE
from games.engine.words import Message, _, ngettext, together

from .errors import FormatError, Notice, quoted
from .move_text import SOLVER_RULE, Written, written_moves
from .names import read_card
from .notation import read_move

EXPLICIT, CATALOGUE = "explicit", "catalogue"
_HASHED = re.compile("#(?=[0-9])")
_READ_IN = {EXPLICIT: _("Read in the explicit dialect."), CATALOGUE: _("Read in the catalogue dialect.")}
_RUNS_LOST = _(
    "{fault} If fc-solve was run with -sn, which leaves out the length of a run, run it again with -snx."
)


@dataclass(frozen=True, kw_only=True)
class BadMove:
    number: int  # among the written moves, from 1
    line: int
    text: str
    reason: str

    def __str__(self) -> str:
        return str(_("Move {number} ({text}, line {line}) is illegal. {reason}", **vars(self)))


@dataclass(frozen=True, kw_only=True)
class Solution:
    dialect: str
    moves: tuple[Move, ...]  # every legal move made, the automatic ones too
    position: Position  # where they lead
    played: int  # how many of the written moves were made
    written: int
    bad_move: BadMove | None = None
    remark: Message | None = None  # on the spelling that was read
    warnings: tuple[Notice, ...] = ()  # what was left out

    @property
    def won(self) -> bool:
        return self.position.is_won

    @property
    def verdict(self) -> str:
        """The outcome, for the player. A bad move has its number among the written ones."""
        return self._verdict(len(self.moves), self.bad_move)

    def verdict_after(self, made: int) -> str:
        """The outcome as a viewer counts: `made` earlier moves, then these, the automatic ones too."""
        total, bad = made + len(self.moves), self.bad_move
        words = _("After move {total}, “{text}” on line {line} is illegal. {reason}", total=total)
        return self._verdict(total, bad and words.given(**vars(bad)))

    def _verdict(self, moves: int, fault: BadMove | Message | None) -> str:
        rules, spare = self.position.rules, self.written - self.played
        if self.won:
            outcome = ngettext("Wins in {count} move.", "Wins in {count} moves.", moves)
        elif fault:
            outcome = _("Does not win. {fault}", fault=fault)
        else:
            left = rules.win.left_to_do(self.position)
            outcome = _("Does not win. Every move is legal, but they end with {left}.", left=left)
        early = ngettext(
            "It is won with {count} written move to spare.",
            "It is won with {count} written moves to spare.",
            spare,
        )
        more = (
            _READ_IN[self.dialect] if rules.columns else None,
            self.remark,
            early if self.won and spare else None,
        )
        return str(together([outcome, *filter(None, more)]))


class Spelling(NamedTuple):
    """Another program's names for the piles."""

    letters: dict[int, int]
    remark: Message | None = None


def check_solution(text: str, position: Position) -> Solution:
    """Replay move text in the dialect that wins, or else the one that gets further. Raises FormatError."""
    written, warnings = written_moves(text, position.rules)
    replays = (
        _replay(written, position, dialect, spelling)
        for spelling in _spellings(written, position)
        for dialect in ((EXPLICIT, CATALOGUE) if position.rules.columns else (EXPLICIT,))
    )
    solution = max(replays, key=lambda replay: (replay.won, replay.played))
    # "#32 7b" may begin the moves of deal 32, or be a comment. A win settles it.
    if not solution.won and (commented := _HASHED.sub("# ", text)) != text:
        with suppress(FormatError):
            if (other := check_solution(commented, position)).won:
                return other
    if solution.bad_move and SOLVER_RULE in text and not any("v" in move.text for move in written):
        raise FormatError(_RUNS_LOST.given(fault=solution.bad_move))
    return replace(solution, warnings=tuple(warnings))


def _spellings(written: list[Written], position: Position) -> Iterator[Spelling]:
    yield Spelling({})
    targets = {move.text[-1] for move in written if len(move.text) == 2}
    if "f" in targets and "h" not in targets:
        yield Spelling(str.maketrans("f", "h"), _("The letter f was read as home."))
    group, held = position.rules.group(Cells), position.of(CELL)
    cells, half = CELL_NAMES[: len(held)], len(held) // 2
    if group and 0 < group.filled == half and all(held[:half]) and not any(held[half:]):
        remark = _("It starts from PySol's layout, which fills cells {cells}.", cells=", ".join(cells[::2]))
        yield Spelling(str.maketrans(cells[::2] + cells[1::2], cells), remark)


def _replay(written: list[Written], position: Position, dialect: str, spelling: Spelling) -> Solution:
    moves: list[Move] = []
    played, bad_move = 0, None
    for line, text in written:
        if position.is_won:
            break
        try:
            is_respelt = len(text) == 2 and text[0].translate(spelling.letters) != "h"
            move = _meant(text.translate(spelling.letters) if is_respelt else text, position, dialect)
            position = play(position, move) if move else position
        except IllegalMove as refusal:
            reason = _reason(refusal, text, position.rules)
            bad_move = BadMove(number=played + 1, line=line, text=text, reason=str(reason))
            break
        played += 1
        moves += [move] if move else []
        if move and dialect == CATALOGUE:
            position, automatic = autoplay(position, move)
            moves += automatic
    return Solution(
        dialect=dialect,
        moves=tuple(moves),
        position=position,
        played=played,
        written=len(written),
        bad_move=bad_move,
        remark=spelling.remark,
    )


def _meant(text: str, position: Position, dialect: str) -> Move | None:
    """None for text that only names the card that is on the waste already."""
    rules = position.rules
    # Where moves name cards, a draw may be written as the card that it turns.
    if not rules.columns and rules.draw == 1 and (card := read_card(text)):
        if position.stock[:1] == (card,) and STOCK not in rules.sources:
            return TURN
        if position.waste[-1:] == (card,) and WASTE not in rules.sources:
            return None
    move = read_move(text, position)
    if dialect == EXPLICIT or "v" in text or move.source not in rules.piles_of[COLUMN]:
        return move
    runs = (other for other in moves_from(position, move.source) if other.target == move.target)
    return max(runs, key=lambda run: run.size, default=move)


def _reason(refusal: IllegalMove, text: str, rules: Rules) -> Message:
    if not isinstance(refusal, NoSuchPile):
        return refusal.message
    names = " ".join(rules.names[pile] for pile in rules.sources)
    words = _("{text} names a pile that this game of {game} lacks. Its cards are played from: {piles}.")
    return words.given(text=quoted(text), game=rules.name, piles=names)
