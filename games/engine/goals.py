"""Goals short of a win, or a win within a number of moves, as puzzles set them."""

from enum import StrEnum
from typing import NamedTuple, Self

from .cards import CARDS_BY_CODE, Card
from .piles import FOUNDATION
from .position import Position
from .words import Message, ngettext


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
            return any(self.card in cards for cards in position.of(FOUNDATION))
        return position.is_won if self.aim is Aim.WIN else not all(position.columns)

    @property
    def words(self) -> Message:
        moves = self.moves
        if self.card:
            words = ngettext("Send {card} home in {count} move", "Send {card} home in {count} moves", moves)
            return words.given(card=self.card.phrase)
        if self.aim is Aim.WIN:
            return ngettext("Win in {count} move", "Win in {count} moves", moves)
        return ngettext("Empty any column in {count} move", "Empty any column in {count} moves", moves)

    @property
    def key(self) -> str:
        """As it is stored."""
        return f"{self.aim} {self.moves} {self.card.code if self.card else ''}".strip()

    @classmethod
    def from_key(cls, key: str) -> Self:
        aim, moves, *card = key.split()
        return cls(Aim(aim), int(moves), CARDS_BY_CODE[card[0]] if card else None)
