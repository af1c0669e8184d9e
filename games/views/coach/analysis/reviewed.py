"""A review on the board: its values in the list, its better moves as arrows, and its graph."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.coach import review
from games.deals.policy import Access
from games.models import Game, Job
from games.templatetags.charts import chart_of
from games.views.common.htmx import HtmxRequest

from .board import Board
from .tree import Node
from .verdicts import Value, by_chance, loses, wins_in

MEASURES = {
    "chance": gettext_lazy("Your chance of winning"),
    "moves": gettext_lazy("How near a win was"),
    "progress": gettext_lazy("Progress"),
}
HEADINGS = {
    "mistake": gettext_lazy("Move {number}: mistake"),
    "slip": gettext_lazy("Move {number}: a slip"),
    "lost": gettext_lazy("Move {number}: the game was lost"),
    "luck": gettext_lazy("Move {number}: bad luck"),
    "detour": gettext_lazy("Move {number}: wasted moves"),
}
MARKS = {"mistake": "??", "slip": "?", "detour": "?"}


class ReviewBoard(Board):
    """The game is the main line, so a position's number is its count of moves."""

    template = "coach/analysis/review.html"

    def __init__(self, request: HtmxRequest, game: Game) -> None:
        super().__init__(request, Access.to(game), game.move_text())
        self.game, self.kept, self.review = game, {}, review.tell(game)
        # For each ply, the count of moves by then, automatic ones included.
        self._counts: list[int] = [0, *game.log.filter(ply__lte=game.ply).values_list("moves", flat=True)]
        self.moments = {
            moment.turn.at: moment for moment in (self.review.moments if self.review.is_ready else ())
        }
        self.first_shown = min(self.moments, default=0)
        # A position's value is that of the player's move which led to it.
        self._points = {self._counts[point.ply - 1] + 1: point for point in self.review.points if point.ply}

    def _is_lost(self, point: review.Turn) -> bool:
        return self.review.first_lost is not None and point.ply >= self.review.first_lost

    def _value(self, number: int, point: review.Turn) -> Value:
        if point.value is None:
            return loses() if self._is_lost(point) else Value(words=_("no win found"))
        if self.review.measure == "moves":
            return wins_in(round(point.value) + point.at - number + 1)
        if self.review.measure == "chance":
            return by_chance(point.value)
        words = _("won") if point.position.is_won else _("{share:.0%} done").format(share=point.value)
        return Value("progress", f"{point.value:.0%}", words)

    def _height(self, point: review.Turn, longest: float) -> float | None:
        """A position that can be won stands in the upper half, so that a loss is a drop."""
        if self.review.measure == "chance":
            return point.value
        if self._is_lost(point):
            return 0
        if point.value is None:
            return None
        return 1 - point.value / longest / 2 if self.review.measure == "moves" else (1 + point.value) / 2

    def pending(self) -> Job | None:
        job = self.review.job
        return job if job and job.is_open else super().pending()

    def note(self, node: Node) -> tuple[Value, str] | None:
        if node.number >= self.tree.given or not self.review.job:
            return super().note(node)
        point, moment = self._points.get(node.number), self.moments.get(node.number - 1)
        if not (point or moment):
            return None
        return self._value(node.number, point) if point else Value(), MARKS.get(
            moment.kind, ""
        ) if moment else ""

    def better(self, node: Node) -> str:
        moment = self.moments.get(node.number)
        return moment.better.partition(" ")[0] if moment else ""

    def last_good(self) -> Node | None:
        ply: int | None = self.review.last_winnable
        if self.node.number >= self.tree.given or ply is None or self.review.is_won:
            return super().last_good()
        return self.tree.nodes[self._counts[ply]]

    def winning_line(self, node: Node) -> str:
        ply = self._counts.index(node.number) if node.number in self._counts else -1
        return self.review.winning_line(ply) or super().winning_line(node)

    def more(self) -> dict[str, Any]:
        told, game = self.review, self.game
        longest = max((point.value or 0 for point in told.points), default=0) or 1
        heights = [(point.at, self._height(point, longest)) for point in told.points]
        is_lost = told.first_lost is not None
        return {
            "game": game,
            "review": told,
            "measure": MEASURES[told.measure],
            "chart": chart_of(heights, game.moves, 1),
            "lost_from": self._counts[told.first_lost or 0] if is_lost else None,
            "moments": [
                (moment, HEADINGS[moment.kind].format(number=at + 1)) for at, moment in self.moments.items()
            ],
            "on_graph": max(node.number for node in self.node.path() if node.number < self.tree.given),
        }
