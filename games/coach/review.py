"""The review of a finished game: its graph, and the few moments that mattered."""

from functools import cached_property
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from games.deals.policy import Access, Help
from games.engine import Move, Position
from games.engine.narration import instruction
from games.formats.notation import walk
from games.formats.snapshot import unpack
from games.models import Game, Job
from games.play import history

from . import analyses, jobs
from .advice import in_ten
from .lines import continuation
from .reviewing import measure_of

MOST_MOMENTS = 3
# A chance is worked out from samples, so a smaller difference than this proves nothing.
CLEARLY = 0.2
FEWEST_WASTED = 3


class Point(NamedTuple):
    """A position that the player stood in."""

    ply: int
    at: int  # the count of moves, automatic ones included
    played: str  # the move that was made from it
    value: float | None  # None where no win was found
    words: str


class Moment(NamedTuple):
    ply: int
    at: int
    kind: str  # "mistake", "bad luck" or "wasted moves"
    words: str
    weight: float
    has_line: bool = False  # there is a shorter way to step through


class Review:
    def __init__(self, game: Game) -> None:
        self.game, self.opening, self.measure = game, game.opening, measure_of(game)
        self.is_won = game.status == Game.Status.WON
        self.analysis = analyses.of_deal(self.opening)
        self.job = jobs.own(Job.Kind.REVIEW, game.player, game.deal).filter(game=game).first()
        self._found: list[dict[str, Any]] = self.job.details.get("points", []) if self.job else []
        # Plies. A game that was won was winnable all along.
        self.last_winnable = game.ply if self.is_won else self.job.last_winnable if self.job else None
        self.first_lost = self.job.first_lost if self.job else None

    @property
    def is_ready(self) -> bool:
        return bool(self.job and self.job.state == Job.State.DONE and self._found)

    @property
    def is_waiting(self) -> bool:
        return bool(self.job and self.job.state == Job.State.OPEN)

    def ask(self) -> None:
        """Raises Unavailable. The review of a loss shows a winning move, so it marks the deal as assisted."""
        game, access = self.game, Access.to(self.game)
        if self.is_ready or self.is_waiting:
            return
        access.require(Help.REVIEW)
        jobs.require_room()
        if not self.is_won:
            access.grant(Help.REVIEW)
        jobs.submit(Job.Kind.REVIEW, game.player, game.deal, self.opening, game=game)

    @cached_property
    def points(self) -> list[Point]:
        values = [each["value"] for each in self._found]
        if self.measure == "moves":
            # What was played is a way to win too, and may be shorter than the one found.
            for index in reversed(range(len(values) - 1)):
                if values[index + 1] is not None:
                    onward = values[index + 1] + self._found[index + 1]["at"] - self._found[index]["at"]
                    values[index] = min(values[index] or onward, onward)
        return [
            Point(each["ply"], each["at"], each["played"], value, self._value_in_words(each["ply"], value))
            for each, value in zip(self._found, values, strict=True)
        ]

    def _value_in_words(self, ply: int, value: float | None) -> str:
        if value is None:
            return "lost" if self.first_lost is not None and ply >= self.first_lost else "no win found"
        if self.is_won and ply == self.game.ply:
            return "won"
        if self.measure == "chance":
            return in_ten(value)
        return f"{value} to go" if self.measure == "moves" else f"{value:.0%} done"

    @cached_property
    def moments(self) -> list[Moment]:
        if self.measure == "chance":
            found = self._by_chance()
        else:
            found = self._wasted() if self.is_won and self.measure == "moves" else self._turning_point()
        return sorted(sorted(found, key=lambda moment: -moment.weight)[:MOST_MOMENTS])

    def _by_chance(self) -> list[Moment]:
        """From the cards that the player had seen, and nothing else."""
        found = []
        for here, then in zip(self._found, [*self._found[1:], None], strict=False):
            if not (then and here["played"]):
                continue
            was, after, played = here["value"], here["after"], _sentence(here["played"])
            if was - after >= CLEARLY and "better" in here:
                words = (
                    f"{played} left a chance of {in_ten(after)}. {_sentence(here['better'])} kept "
                    f"{in_ten(was)}."
                )
                found.append(Moment(here["ply"], here["at"], "mistake", words, was - after))
            elif here["showed"] and then["ply"] == here["ply"] + 1 and after - then["value"] >= CLEARLY:
                words = (
                    f"{played} was sound, but what it showed took the chance from {in_ten(after)} to "
                    f"{in_ten(then['value'])}."
                )
                found.append(Moment(here["ply"], here["at"], "bad luck", words, after - then["value"]))
        return found

    def _wasted(self) -> list[Moment]:
        """Each stretch of moves that all brought the win less near than they might have."""
        steps = [
            (here, round(then.at - here.at + then.value - here.value))
            for here, then in pairwise(self.points)
            if here.value is not None and then.value is not None
        ]
        found = []
        for _, group in groupby(steps, key=lambda step: step[1] > 0):
            points, losses = zip(*group, strict=True)
            if (wasted := sum(losses)) >= FEWEST_WASTED:
                first = points[0]
                words = f"{_sentence(first.played)} began a detour that cost {wasted} moves."
                found.append(Moment(first.ply, first.at, "wasted moves", words, wasted, has_line=True))
        return found

    def _turning_point(self) -> list[Moment]:
        ply = self.last_winnable
        if not self.job or ply is None or self.first_lost != ply + 1:
            return []
        at = self._moves_at(ply)
        before, move, *_ = history.step_at(self.game, at + 1)
        played = f"“{instruction(before, move)}”"
        better = f"“{instruction(before, (continuation(self.job, before) or [move])[0])}”"
        if any(before.face_down) or before.stock:
            words = (
                f"{played} lost the game as the hidden cards lay, and {better} would have won. You could "
                "not see those cards."
            )
            return [Moment(ply, at, "bad luck", words, 1)]
        return [Moment(ply, at, "mistake", f"{played} lost the game. {_sentence(better)} would have won.", 1)]

    def _moves_at(self, ply: int) -> int:
        return self.game.log.get(ply=ply).moves if ply else 0

    @property
    def story(self) -> str:
        kinds = {moment.kind for moment in self.moments}
        if self.is_won:
            return "You won, with moments to learn from." if kinds else "You won, and no one move cost much."
        if self.first_lost == 0:
            return "This deal was impossible from the start: no move lost it."
        if self.last_winnable == self.game.ply:
            return "The game could still be won when you gave up."
        if "mistake" in kinds:
            return "A better move could be seen."
        if self.measure == "chance" or kinds:
            return "It was bad luck: the cards in view showed no clearly better move."
        lost = f" It was lost by move {self._moves_at(self.first_lost)}." if self.first_lost else ""
        if self.last_winnable is None:
            return f"The coach could not tell whether this deal can be won.{lost}"
        return (
            f"It could be won up to move {self._moves_at(self.last_winnable)}; after that the coach could "
            f"not tell.{lost}"
        )

    def position_at(self, ply: int) -> Position:
        return unpack(self.game.log.get(ply=ply).snapshot, self.game.rules) if ply else self.opening

    def shorter_way(self, ply: int) -> tuple[Position, list[Move]] | None:
        line = next((each.get("line") for each in self._found if each["ply"] == ply), None)
        if not line:
            return None
        start = self.position_at(ply)
        return start, [step.move for step in walk(line, start)]


def _sentence(words: str) -> str:
    return words[:1].upper() + words[1:]
