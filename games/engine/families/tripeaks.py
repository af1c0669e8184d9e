"""TriPeaks: a free card goes on the waste if it is one rank above or below the card there."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from .. import refusals, wording
from ..cards import KING, Card
from ..layout import Area, Layout, Spot
from ..piles import PLACES, STOCK, TURN, WASTE, Kind, Move, Pile
from ..refusals import IllegalMove, refusal
from ..rules import Position, replaced
from ..validation import InvalidPosition
from ..wording import Action
from .patterns import Covered, PatternRules


@refusal
class NotNeighbours(IllegalMove):
    card: Card
    onto: Card

    def reason(self) -> str:
        return f"The {self.card.name} is not one rank above or below the {self.onto.name}."


@refusal
class PeaksToWasteOnly(IllegalMove):
    def reason(self) -> str:
        return "Cards go only to the waste, one at a time, from the peaks or the stock."


def are_neighbours(card: Card, other: Card) -> bool:
    return (card.rank - other.rank) % KING in (1, KING - 1)


@dataclass(frozen=True, kw_only=True)
class TriPeaksRules(PatternRules):
    rows = ((3, 9, 15), (2, 4, 8, 10, 14, 16), tuple(range(1, 18, 2)), tuple(range(0, 19, 2)))

    @cached_property
    def layout(self) -> Layout:
        spots = (
            Spot(STOCK, Area.HOLDING, 2, plays_to=WASTE, counts_in=1),
            Spot(WASTE, Area.HOLDING, 3),
            *(spot._replace(plays_to=WASTE) for spot in self.pattern),
        )
        return Layout(spots, one_tap=True, counts_run=True, names_cards=True)

    @cached_property
    def top_piles(self) -> tuple[Pile, ...]:
        return PLACES

    def face_down(self) -> tuple[int, ...]:
        return tuple(int(bool(spot.covered_by)) for spot in self.pattern)

    def lay_out(self, cards: Sequence[Card]) -> Position:
        return self.apply(super().lay_out(cards), TURN)

    def check_columns(self, position: Position) -> None:
        super().check_columns(position)
        if not position.waste:
            raise InvalidPosition(f"The waste of {self.name} always holds a card.")

    def moves_from(self, position: Position, source: Pile) -> Iterator[Move]:
        if source == STOCK:
            yield from super().moves_from(position, source)
        elif any(are_neighbours(card, position.waste[-1]) for card in self.movable_run(position, source)):
            yield Move(source, WASTE)

    def apply(self, position: Position, move: Move) -> Position:
        if move == TURN:
            return super().apply(position, move)
        columns = replaced(position.columns, move.source.slot, ())
        after = position._replace(columns=columns, waste=position.waste + position.cards(move.source))
        hidden = zip(PLACES, position.face_down, strict=True)
        return after._replace(
            face_down=tuple(int(down and self.is_covered(after, pile)) for pile, down in hidden)
        )

    def refusal(self, position: Position, move: Move) -> IllegalMove:
        source, target, size = move
        if move == TURN:
            return refusals.StockEmpty()
        if source.kind is not Kind.PLACE or target != WASTE or size != 1:
            return PeaksToWasteOnly()
        if self.is_covered(position, source):
            return Covered(None)
        cards = position.cards(source)
        return NotNeighbours(cards[-1], position.waste[-1]) if cards else refusals.TooFewCards(source, 0)

    def preference(self, position: Position, move: Move) -> int | None:
        return 0

    def shape(self, position: Position) -> Hashable:
        return position.columns, position.stock, position.waste[-1:]

    def action(self, position: Position, move: Move) -> Action:
        if move == TURN:
            return super().action(position, move)
        return Action(wording.PLAY, f"the {position.cards(move.source)[-1].name}")

    def notes(self) -> list[str]:
        return [
            "Win by clearing the 28 cards of the three peaks.",
            "A free card goes on the waste if it is one rank above or below the card on top there, whatever "
            "its suit. King and ace are neighbours.",
            "A face-down card turns up when both cards that cover it have gone.",
            "When no card fits, turn one from the stock onto the waste. You go through the stock only once.",
        ]
