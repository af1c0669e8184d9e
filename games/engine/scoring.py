"""Ways to score a game. Each entry of a game's log keeps its score, so undo takes points back."""

from dataclasses import replace

from .cards import KING
from .piles import WASTE, Kind, Move
from .rules import Position, Rules, Scoring


class Standard(Scoring):
    key, label = "standard", "Standard"
    summary = (
        "5 from the waste to a column, 10 to a foundation, 5 for turning a card up, −15 for taking a card "
        "back, and −100 for each new pass (−20 in draw 3). The score never falls below 0."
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

    def add(self, total: int, before: Position, move: Move, after: Position) -> int:
        # Games saved by release 1.0.0 can hold a total below 0.
        return max(max(total, 0) + self.points(before, move, after), 0)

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


class SpiderScoring(Scoring):
    key, label = "standard", "Standard"
    summary = "500 at the start, less 1 for each move, plus 100 for each finished run."

    def opening(self, position: Position) -> int:
        return 500 + 100 * sum(position.foundations) // KING

    def points(self, before: Position, move: Move, after: Position) -> int:
        return 100 * (sum(after.foundations) - sum(before.foundations)) // KING - 1


STANDARD, VEGAS, SPIDER = Standard(), Vegas(), SpiderScoring()
