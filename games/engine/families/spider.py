"""Spider: any card builds down, only one suit moves together, and a run from king to ace leaves."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from .. import refusals, wording
from ..cards import ACE, DECK, KING, Build, Card, Suit
from ..layout import Area, Layout, Spot
from ..options import counted
from ..piles import COLUMNS, FOUNDATIONS, HOME, STOCK, TURN, Kind, Move, Pile
from ..refusals import IllegalMove, refusal
from ..rules import Position, Rules, replaced
from ..validation import InvalidPosition, check_count
from ..wording import Action

# What clubs, diamonds, hearts and spades become, by the number of suits in play.
SUITS_PLAYED_AS = {
    1: (Suit.SPADES,) * 4,
    2: (Suit.SPADES, Suit.HEARTS, Suit.HEARTS, Suit.SPADES),
    4: tuple(Suit),
}


@refusal
class EmptyColumn(IllegalMove):
    column: Pile

    def reason(self) -> str:
        return f"A row cannot be dealt while {self.column.label} is empty. Move a card there first."


@refusal
class LeavesByItself(IllegalMove):
    def reason(self) -> str:
        return "Cards leave only as a run from king to ace in one suit, and it goes by itself."


@refusal
class StockOnlyDeals(IllegalMove):
    def reason(self) -> str:
        return "The stock only deals a row of cards, and no card goes back to it."


@dataclass(frozen=True, kw_only=True)
class SpiderRules(Rules):
    """There is one foundation for each suit, which holds all its finished runs."""

    build: Build = Build.ANY
    decks: int = 2
    draw: int = 10
    suits: int = 1

    def _as_played(self, cards: Sequence[Card]) -> tuple[Card, ...]:
        return tuple(Card.of(card.rank, SUITS_PLAYED_AS[self.suits][card.suit]) for card in cards)

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        return self._as_played(DECK * self.decks)

    @cached_property
    def layout(self) -> Layout:
        homes = [FOUNDATIONS[suit] for suit in sorted(set(SUITS_PLAYED_AS[self.suits]))]
        spots = (
            Spot(STOCK, Area.HOLDING, 2, counts_in=len(self.depths)),
            *(Spot(pile, Area.HOMES, 1, counts_in=KING) for pile in homes),
            *(Spot(pile, Area.COLUMNS) for pile in self.top_piles),
        )
        return Layout(spots, dims_blocked=True, turn_text="s")

    @cached_property
    def top_piles(self) -> tuple[Pile, ...]:
        return COLUMNS[: len(self.depths)]

    @cached_property
    def home_sources(self) -> tuple[Pile, ...]:
        return ()

    @cached_property
    def links(self) -> frozenset[tuple[Card, Card]]:
        return frozenset((card, onto) for card, onto in self.builds if card.suit == onto.suit)

    def face_down(self) -> tuple[int, ...]:
        return tuple(depth - 1 for depth in self.depths)

    def cards_at_home(self, position: Position, pile: Pile) -> tuple[Card, ...]:
        return DECK[pile.slot :: 4] * (position.foundations[pile.slot] // KING)

    def lay_out(self, cards: Sequence[Card]) -> Position:
        return super().lay_out(self._as_played(cards))

    def empty_foundations(self) -> tuple[int, ...]:
        return (0,) * 4

    def check_foundations(self, position: Position) -> None:
        check_count(self.name, "foundation", len(position.foundations), 4)
        for suit, held in zip(Suit, position.foundations, strict=True):
            if held % KING or not 0 <= held <= KING * self.deck.count(Card.of(KING, suit)):
                raise InvalidPosition(f"The finished runs of {suit.word} do not fit this game.")

    def check_columns(self, position: Position) -> None:
        super().check_columns(position)
        if position.waste:
            raise InvalidPosition(f"{self.name} has no waste.")
        if len(position.stock) % len(self.depths):
            raise InvalidPosition(f"The stock holds {counted(len(position.stock), 'card')}: not whole rows.")
        for pile in self.top_piles:
            cards = position.cards(pile)[position.face_down[pile.slot] :]
            if any(all(map(self.links.__contains__, pairwise(run[::-1]))) for run in _thirteens(cards)):
                raise InvalidPosition(f"The finished run in {pile.label} belongs under Foundations.")

    def run_limit(self, position: Position, *, into_space: bool = False) -> None:
        return None

    def can_turn(self, position: Position) -> bool:
        columns = position.columns
        return bool(position.stock) and (all(columns) or sum(map(len, columns)) < len(columns))

    def apply(self, position: Position, move: Move) -> Position:
        if move == TURN:
            row, stock = position.stock[: len(self.depths)], position.stock[len(self.depths) :]
            columns = tuple((*column, card) for column, card in zip(position.columns, row, strict=True))
            position = position._replace(columns=columns, stock=stock)
        else:
            position = super().apply(position, move)
        for pile in self.top_piles if move == TURN else (move.target,):
            if position.columns[pile.slot][-1].rank == ACE and len(self.movable_run(position, pile)) == KING:
                position = self._without_run(position, pile)
        return position

    def _without_run(self, position: Position, pile: Pile) -> Position:
        left, suit = position.cards(pile)[:-KING], position.cards(pile)[-1].suit
        down = min(position.face_down[pile.slot], max(len(left) - 1, 0))
        return position._replace(
            columns=replaced(position.columns, pile.slot, left),
            face_down=replaced(position.face_down, pile.slot, down),
            foundations=replaced(position.foundations, suit, position.foundations[suit] + KING),
        )

    def refusal(self, position: Position, move: Move) -> IllegalMove:
        if move == TURN:
            return (
                EmptyColumn(COLUMNS[position.columns.index(())]) if position.stock else refusals.StockEmpty()
            )
        if STOCK in move[:2]:
            return StockOnlyDeals()
        if move.target == HOME and move.source.kind is Kind.COLUMN:
            return LeavesByItself()
        return super().refusal(position, move)

    def progress(self, position: Position) -> float:
        """Each face-up card that lies on the next of its suit is a step, and so is each finished card."""
        showing = (column[down:] for column, down in zip(position.columns, position.face_down, strict=True))
        linked = sum((card, onto) in self.links for cards in showing for onto, card in pairwise(cards))
        return (linked + sum(position.foundations)) / len(self.deck)

    def left_to_do(self, position: Position) -> str:
        return f"{counted((len(self.deck) - sum(position.foundations)) // KING, 'run')} still to finish"

    def is_safe(self, position: Position, source: Pile, card: Card) -> bool:
        return False

    def preference(self, position: Position, move: Move) -> int | None:
        """Onto its own suit, and the longest run of that; then onto any card; then into a space."""
        onto, card = self.movable_run(position, move.target), position.cards(move.source)[-1]
        if onto and onto[-1].suit == card.suit:
            return -len(onto)
        return len(onto) if onto else KING + (move.size == len(position.cards(move.source)))

    def shape(self, position: Position) -> Hashable:
        # While rows remain to be dealt, it matters which column is which.
        return position[1:] if position.stock else super().shape(position)

    def action(self, position: Position, move: Move) -> Action:
        if move != TURN:
            return super().action(position, move)
        row = ", ".join(card.name for card in position.stock[: len(self.depths)])
        return Action(wording.DEAL, "a row from the stock", row)

    def notes(self) -> list[str]:
        return [
            "A card goes on any card one rank higher, whatever its suit, or into an empty column.",
            "Several cards move together only as a run in one suit.",
            "A face-down card turns up when it is uncovered.",
            "The stock deals one card onto every column. It will not deal while a column is empty, unless "
            "the columns hold fewer than ten cards in all.",
        ]

    def describe(self) -> list[str]:
        return [
            "Win by making eight runs from king down to ace, each in one suit. A finished run leaves the "
            "table by itself.",
            f"The {len(self.deck)} cards are in {counted(self.suits, 'suit')}. More suits make it harder.",
            *self.notes(),
        ]


def _thirteens(cards: tuple[Card, ...]) -> list[tuple[Card, ...]]:
    return [cards[start : start + KING] for start in range(len(cards) - KING + 1)]
