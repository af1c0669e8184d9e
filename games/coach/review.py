"""Looking back over a finished game."""

from functools import cached_property
from typing import NamedTuple

from games.deals.policy import Access, Help
from games.engine import Move, Position
from games.models import Game, Job
from games.play import history, narration
from games.solver import Verdict

from . import findings, jobs
from .lines import continuation

# A longer game is sampled, so that its page costs no more.
MOST_MARKS = 300


class Mark(NamedTuple):
    """A position of the game that the player stood in."""

    at: int  # the count of moves, automatic ones included
    verdict: str


def _named(position: Position, move: Move) -> str:
    """A move to follow a colon: "the 7 of hearts to a free cell", "draw from the stock"."""
    words = narration.instruction(position, move).removeprefix("Move ")
    return words[0].lower() + words[1:]


class Review:
    def __init__(self, game: Game) -> None:
        self.game, self.opening = game, game.opening
        self.is_won = game.status == Game.Status.WON
        self.rating = findings.rating_of(self.opening)
        job = jobs.latest(Job.Kind.REVIEW, game.player, game.deal)
        self.job = job if job and job.game_id == game.pk else None
        # Plies. A game that was won was winnable all along.
        self.last_winnable = game.ply if self.is_won else self.job.last_winnable if self.job else None
        self.first_lost = self.job.first_lost if self.job else None

    @cached_property
    def counts(self) -> dict[int, int]:
        """The count of moves at each ply that is shown."""
        last = self.game.ply
        wanted = {*range(0, last, 1 + last // MOST_MARKS), last, self.last_winnable, self.first_lost}
        plies = {ply for ply in wanted if ply is not None}
        return {0: 0, **dict(self.game.log.filter(ply__in=plies).values_list("ply", "moves"))}

    @property
    def is_ready(self) -> bool:
        return bool((self.is_won and self.rating) or (self.job and self.job.state == Job.State.DONE))

    @property
    def is_waiting(self) -> bool:
        return bool(not self.is_ready and self.job and self.job.state == Job.State.OPEN)

    def ask(self) -> None:
        """Raises Unavailable. The review of a loss shows a winning move, so it marks the deal as assisted."""
        game = self.game
        if self.is_ready or self.is_waiting:
            return
        jobs.require_room()
        if not self.is_won:
            Access.to(game).grant(Help.REVIEW)
        jobs.submit(Job.Kind.REVIEW, game.player, game.deal, self.opening, game=game)

    @property
    def marks(self) -> list[Mark]:
        return [Mark(count, self._verdict(ply)) for ply, count in self.counts.items()]

    @property
    def turning_point(self) -> int | None:
        """The count of moves at the last position known to be winnable, in a game that was given up."""
        return None if self.is_won or self.last_winnable is None else self.counts[self.last_winnable]

    @property
    def story(self) -> str:
        if self.is_won:
            return "You kept the game winnable at every move."
        if self.first_lost == 0:
            return "This deal was impossible from the start: no move lost it."
        lost = f"It was lost by move {self.counts[self.first_lost]}." if self.first_lost else ""
        if (at := self.turning_point) is None:
            return f"The coach could not tell whether this deal can be won. {lost}"
        if self.last_winnable == self.game.ply:
            return "The game could still be won when you gave up."
        if self.first_lost and self.first_lost - 1 == self.last_winnable:
            before, move, _ = history.step_at(self.game, at + 1)
            return f"Move {at + 1} lost the game: {_named(before, move)}."
        return f"It could be won up to move {at}; after that the coach could not tell. {lost}"

    @property
    def better(self) -> str:
        """A move that would have won, from the turning point."""
        if not self.job or self.turning_point is None:
            return ""
        moves = continuation(self.job, position := self.job.position)
        return _named(position, moves[0]) if moves else ""

    def _verdict(self, ply: int) -> Verdict:
        if self.last_winnable is not None and ply <= self.last_winnable:
            return Verdict.WINNABLE
        return (
            Verdict.IMPOSSIBLE if self.first_lost is not None and ply >= self.first_lost else Verdict.UNKNOWN
        )
