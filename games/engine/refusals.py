"""Why a move is illegal: a type for each reason, worded for the player."""

from .cards import ACE, Card
from .options import counted
from .piles import Pile
from .position import Position
from .rules import Build, Rules


class IllegalMove(Exception):
    """A well-formed move that the rules forbid. `str()` gives the reason."""


class NoSuchPile(IllegalMove):
    def __init__(self, rules: Rules, pile: Pile) -> None:
        super().__init__(f"This game of {rules.name} has no {pile.label.removeprefix('the ')}.")


class TooFewCards(IllegalMove):
    def __init__(self, pile: Pile, face_up: int) -> None:
        holds = f"shows only {counted(face_up, 'card')}" if face_up else "is empty"
        super().__init__(f"{pile.label.capitalize()} {holds}.")


class GoesNowhere(IllegalMove):
    def __init__(self) -> None:
        super().__init__("That card is already there.")


class StockAndWasteOnly(IllegalMove):
    def __init__(self) -> None:
        super().__init__(
            "Stock cards go only to the waste, and no other card goes to the stock or the waste."
        )


class StockSpent(IllegalMove):
    def __init__(self, position: Position) -> None:
        super().__init__("No passes are left." if position.waste else "The stock and the waste are empty.")


class StaysHome(IllegalMove):
    def __init__(self, rules: Rules) -> None:
        super().__init__(f"In {rules.name} a card cannot come back from a foundation.")


class OneAtATime(IllegalMove):
    def __init__(self) -> None:
        super().__init__("Only one card at a time can move, except between columns.")


class NotARun(IllegalMove):
    def __init__(self, card: Card, build: Build) -> None:
        super().__init__(f"The {card.name} is buried: the cards on it do not run down {build.value}.")


class CellTaken(IllegalMove):
    def __init__(self, cell: Pile, holder: Card) -> None:
        super().__init__(f"{cell.label.capitalize()} already holds the {holder.name}.")


class NotNextAtHome(IllegalMove):
    def __init__(self, position: Position, card: Card) -> None:
        below = [rank for rank in position.foundations[card.suit :: 4] if rank < card.rank]
        needed = Card.of(max(below, default=0) + ACE, card.suit)
        super().__init__(f"The {card.name} cannot go home yet: the {needed.name} is next.")


class KingsOnly(IllegalMove):
    def __init__(self) -> None:
        super().__init__("Only a king can go to an empty column.")


class DoesNotBuild(IllegalMove):
    def __init__(self, card: Card, onto: Card, build: Build) -> None:
        super().__init__(f"The {card.name} cannot go on the {onto.name}: columns build down {build.value}.")


class RunTooLong(IllegalMove):
    def __init__(self, position: Position, limit: int, *, into_space: bool) -> None:
        self.limit = limit
        room = [counted(position.free_cells, "free cell")] if position.cells else []
        if not position.rules.kings_only:
            room.append(
                counted(position.spaces - into_space, "other empty column" if into_space else "empty column")
            )
        cause = f": {', '.join(room)}" if room else ""
        super().__init__(f"Only {counted(limit, 'card')} can move now{cause}.")
