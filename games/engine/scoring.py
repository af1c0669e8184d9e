"""Ways to score a game. Each entry of a game's log keeps its score, so undo takes points back."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from .piles import FOUNDATION, TURN, WASTE
from .position import Happened, Position, Rules, Step
from .words import Message, _, pgettext


class Score(NamedTuple):
    points: int = 0
    carry: int = 0  # what the scoring must remember for the next move


def _at_home(position: Position) -> int:
    return sum(map(len, position.of(FOUNDATION)))


@dataclass(frozen=True)
class Scoring:
    key: ClassVar[str] = "standard"
    label: ClassVar[Message] = pgettext("scoring", "Standard")
    summary: ClassVar[Message]

    def opening(self, position: Position) -> Score:
        return Score()

    def add(self, score: Score, step: Step) -> Score:
        """The score after a move."""
        raise NotImplementedError

    def show(self, points: int) -> str:
        return str(points).replace("-", "−")

    def adapt(self, rules: Rules) -> Rules:
        """The rules that this scoring is played under."""
        return rules


class Standard(Scoring):
    summary = _(
        "You score 5 for a move from the waste to a column, 10 for a card sent home, and 5 for turning a "
        "card up. Taking a card back costs 15, and each new pass 100 (20 in draw 3). The score never falls "
        "below 0, and taking a card back to send it home again never gains."
    )

    def add(self, score: Score, step: Step) -> Score:
        """It carries the points for going home that a taking back could not take away."""
        points, kept = score.points + 5 * len(step.cards_that(Happened.TURNED_UP)), score.carry
        if step.did(Happened.REDEALT):
            points -= 100 if step.before.rules.draw == 1 else 20
        elif step.move.goes_home:
            points, kept = points + max(10 - kept, 0), max(kept - 10, 0)
        elif step.move.source.kind is FOUNDATION:
            points, kept = points - 15, kept + max(10 - points, 0)
        elif step.move.source == WASTE:
            points += 5
        return Score(max(points, 0), kept)


class Vegas(Scoring):
    key, label = "vegas", _("Vegas")
    summary = _("You start at −52, and gain 5 for each card at home. Draw 1 has one pass, and draw 3 three.")

    def opening(self, position: Position) -> Score:
        return Score(5 * _at_home(position) - 52)

    def add(self, score: Score, step: Step) -> Score:
        return self.opening(step.after)

    def adapt(self, rules: Rules) -> Rules:
        return rules.but(passes=rules.draw)


class PerRun(Scoring):
    summary = _("500 at the start, less 1 for each move, plus 100 for each finished run.")

    def opening(self, position: Position) -> Score:
        return Score(500 + 100 * _at_home(position) // position.rules.ranks)

    def add(self, score: Score, step: Step) -> Score:
        runs = sum(event.what is Happened.FINISHED_RUN for event in step.events)
        return Score(score.points - 1 + 100 * runs)


class InARow(Scoring):
    summary = _(
        "Of cards played in a row, the first scores 1, the second 2, and so on. Clearing a peak scores 15, "
        "or 30 for the last. A turn of the stock starts the count again and costs 5, down to 0."
    )

    def add(self, score: Score, step: Step) -> Score:
        """It carries the length of the run."""
        if step.move == TURN:
            return Score(max(score.points - 5, 0))
        peak = 0 if step.before.rules.spot_of[step.move.source].y else 30 if step.after.is_won else 15
        return Score(score.points + score.carry + 1 + peak, score.carry + 1)


STANDARD, VEGAS, PER_RUN, IN_A_ROW = Standard(), Vegas(), PerRun(), InARow()
