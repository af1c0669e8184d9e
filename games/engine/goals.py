"""Goals short of a win, or a win within a number of moves, as puzzles set them."""

from enum import StrEnum
from typing import NamedTuple, Self

from .cards import CARDS_BY_CODE, Card
from .parts import NOTHING, FinishedRuns, GapRows
from .piles import FOUNDATION
from .position import Position
from .rules import Rules
from .words import Message, ngettext


class Aim(StrEnum):
    CARD_HOME = "home"
    EMPTY_COLUMN = "space"
    RUN = "run"  # its card is the run's highest
    CARD_IN_PLACE = "place"
    WIN = "win"


_WORDS = {
    Aim.CARD_HOME: ngettext("Send {card} home in {count} move", "Send {card} home in {count} moves"),
    Aim.EMPTY_COLUMN: ngettext("Empty any column in {count} move", "Empty any column in {count} moves"),
    Aim.RUN: ngettext(
        "Finish the run of {card} in {count} move", "Finish the run of {card} in {count} moves"
    ),
    Aim.CARD_IN_PLACE: ngettext(
        "Put {card} in its winning place in {count} move", "Put {card} in its winning place in {count} moves"
    ),
    Aim.WIN: ngettext("Win in {count} move", "Win in {count} moves"),
}


def aims_of(rules: Rules) -> list[Aim]:
    """Those that suit a game. Where cards can be rearranged, the last few moves of a win are no puzzle."""
    at_home = Aim.RUN if isinstance(rules.home, FinishedRuns) else Aim.CARD_HOME
    card = at_home if rules.home else Aim.CARD_IN_PLACE
    has_spaces = bool(rules.columns and rules.columns.is_target() and rules.columns.space is not NOTHING)
    return [card, *[Aim.EMPTY_COLUMN] * has_spaces, *[Aim.WIN] * (not rules.tableau.is_target())]


def settled(position: Position) -> set[Card]:
    """The cards that are where a win needs them."""
    if rows := position.rules.group(GapRows):
        ordered = zip(rows.in_rows(position), rows.in_order(position), strict=True)
        return {cards[0] for row, count in ordered for cards in row[:count]}
    return set().union(*position.of(FOUNDATION))


class Goal(NamedTuple):
    aim: Aim
    moves: int  # the most allowed
    card: Card | None = None

    def is_met(self, position: Position) -> bool:
        """An empty column is only set as a goal where there is none."""
        if self.card:
            return self.card in settled(position)
        return position.is_won if self.aim is Aim.WIN else not all(position.columns)

    @property
    def words(self) -> Message:
        return _WORDS[self.aim].counting(self.moves).given(card=self.card.phrase if self.card else "")

    @property
    def key(self) -> str:
        """As it is stored."""
        return f"{self.aim} {self.moves} {self.card.code if self.card else ''}".strip()

    @classmethod
    def from_key(cls, key: str) -> Self:
        aim, moves, *card = key.split()
        return cls(Aim(aim), int(moves), CARDS_BY_CODE[card[0]] if card else None)
