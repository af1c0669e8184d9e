"""Why a move is illegal: a type for each reason, with its facts as fields. Families add their own."""

from dataclasses import dataclass, fields, is_dataclass
from typing import Any, TypeVar, dataclass_transform

from .cards import Build, Card
from .options import counted
from .piles import Pile


class IllegalMove(Exception):
    """A well-formed move that the rules forbid. `str()` gives the reason."""

    def __post_init__(self) -> None:
        self.args = (self.reason(),)

    def reason(self) -> str:
        return str(self)

    def __reduce__(self) -> Any:
        if is_dataclass(self):
            return type(self), tuple(getattr(self, field.name) for field in fields(self))
        return super().__reduce__()


R = TypeVar("R", bound=IllegalMove)


@dataclass_transform(eq_default=False)
def refusal(kind: type[R]) -> type[R]:
    """A dataclass that stays hashable, as exceptions must."""
    return dataclass(eq=False)(kind)


@refusal
class NoSuchPile(IllegalMove):
    game: str
    pile: Pile

    def reason(self) -> str:
        return f"This game of {self.game} has no {self.pile.noun}."


@refusal
class TooFewCards(IllegalMove):
    pile: Pile
    face_up: int

    def reason(self) -> str:
        holds = f"shows only {counted(self.face_up, 'card')}" if self.face_up else "is empty"
        return f"{self.pile.label.capitalize()} {holds}."


@refusal
class NotInView(IllegalMove):
    card: Card

    def reason(self) -> str:
        return f"The {self.card.name} is not face up on the table."


@refusal
class GoesNowhere(IllegalMove):
    def reason(self) -> str:
        return "That card is already there."


@refusal
class StockAndWasteOnly(IllegalMove):
    def reason(self) -> str:
        return "Stock cards go only to the waste, and no other card goes to the stock or the waste."


@refusal
class StockSpent(IllegalMove):
    has_waste: bool

    def reason(self) -> str:
        return "No passes are left." if self.has_waste else "The stock and the waste are empty."


@refusal
class StockEmpty(IllegalMove):
    def reason(self) -> str:
        return "The stock is empty."


@refusal
class StaysHome(IllegalMove):
    game: str

    def reason(self) -> str:
        return f"In {self.game} a card cannot come back from a foundation."


@refusal
class OneAtATime(IllegalMove):
    def reason(self) -> str:
        return "Only one card at a time can move, except between columns."


@refusal
class NotARun(IllegalMove):
    card: Card
    build: Build

    def reason(self) -> str:
        return f"The {self.card.name} is buried: the cards on it do not run down {self.build.value}."


@refusal
class CellTaken(IllegalMove):
    cell: Pile
    holder: Card

    def reason(self) -> str:
        return f"{self.cell.label.capitalize()} already holds the {self.holder.name}."


@refusal
class NotNextAtHome(IllegalMove):
    card: Card
    needed: Card

    def reason(self) -> str:
        return f"The {self.card.name} cannot go home yet: the {self.needed.name} is next."


@refusal
class KingsOnly(IllegalMove):
    def reason(self) -> str:
        return "Only a king can go to an empty column."


@refusal
class DoesNotBuild(IllegalMove):
    card: Card
    onto: Card
    build: Build

    def reason(self) -> str:
        how = "one rank at a time" if self.build is Build.ANY else self.build.value
        return f"The {self.card.name} cannot go on the {self.onto.name}: columns build down {how}."


@refusal
class RunTooLong(IllegalMove):
    limit: int
    free_cells: int | None  # None where the game has no cells
    spaces: int | None  # None where they do not count
    into_space: bool

    def reason(self) -> str:
        room = [] if self.free_cells is None else [counted(self.free_cells, "free cell")]
        if self.spaces is not None:
            room.append(counted(self.spaces, "other empty column" if self.into_space else "empty column"))
        cause = f": {', '.join(room)}" if room else ""
        return f"Only {counted(self.limit, 'card')} can move now{cause}."
