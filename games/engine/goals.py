"""Goals short of a win, or a win within a number of moves, as puzzles set them."""

from enum import StrEnum
from typing import NamedTuple, Self

from .cards import CARDS_BY_CODE, Card
from .options import counted
from .rules import Position


class Aim(StrEnum):
    CARD_HOME = "home"
    EMPTY_COLUMN = "space"
    WIN = "win"


class Goal(NamedTuple):
    aim: Aim
    moves: int  # the most allowed
    card: Card | None = None

    def is_met(self, position: Position) -> bool:
        """An empty column is only set as a goal where there is none."""
        if self.card:
            return max(position.foundations[self.card.suit :: 4]) >= self.card.rank
        return position.is_won if self.aim is Aim.WIN else position.spaces > 0

    @property
    def words(self) -> str:
        task = "Win" if self.aim is Aim.WIN else "Empty any column"
        return f"{f'Send the {self.card.name} home' if self.card else task} in {counted(self.moves, 'move')}"

    @property
    def key(self) -> str:
        """As it is stored."""
        return f"{self.aim} {self.moves} {self.card.code if self.card else ''}".strip()

    @classmethod
    def from_key(cls, key: str) -> Self:
        aim, moves, *card = key.split()
        return cls(Aim(aim), int(moves), CARDS_BY_CODE[card[0]] if card else None)
