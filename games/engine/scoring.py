"""Ways to score a game. A score is a sum over the moves of its log, so undo takes it back."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace

from .moves import play
from .piles import WASTE, Kind, Move
from .position import Position
from .rules import Rules


class Scoring(ABC):
    key: str
    label: str
    summary: str

    @abstractmethod
    def points(self, before: Position, move: Move, after: Position) -> int: ...

    @abstractmethod
    def show(self, total: int) -> str: ...

    def opening(self, position: Position) -> int:
        return 0

    def adapt(self, rules: Rules) -> Rules:
        """The rules that this scoring is played under."""
        return rules

    def earned(self, position: Position, moves: Iterable[Move]) -> int:
        total = 0
        for move in moves:
            before, position = position, play(position, move)
            total += self.points(before, move, position)
        return total


class Standard(Scoring):
    key, label = "standard", "Standard"
    summary = (
        "5 from the waste to a column, 10 to a foundation, 5 for turning a card up, −15 for taking a card "
        "back, and −100 for each new pass (−20 in draw 3). The score shown stops at 0."
    )

    def points(self, before: Position, move: Move, after: Position) -> int:
        points = 5 * (sum(before.face_down) - sum(after.face_down))
        if move.target == WASTE and not before.stock:
            points -= 100 if before.rules.draw == 1 else 20
        elif move.target.kind is Kind.FOUNDATION:
            points += 10
        elif move.source.kind is Kind.FOUNDATION:
            points -= 15
        elif move.source == WASTE:
            points += 5
        return points

    def show(self, total: int) -> str:
        return str(max(total, 0))


class Vegas(Scoring):
    key, label = "vegas", "Vegas"
    summary = "−52, and 5 for each card at home. You get one pass in draw 1, and three in draw 3."

    def opening(self, position: Position) -> int:
        return 5 * sum(position.foundations) - 52

    def adapt(self, rules: Rules) -> Rules:
        return replace(rules, passes=rules.draw)

    def points(self, before: Position, move: Move, after: Position) -> int:
        return 5 * (sum(after.foundations) - sum(before.foundations))

    def show(self, total: int) -> str:
        return str(total).replace("-", "−")


STANDARD, VEGAS = Standard(), Vegas()
