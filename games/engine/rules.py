"""Positions, rules and scores. Each refers to the others, so they share a module."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from . import refusals, wording
from .cards import DECK, KING, Build, Card
from .layout import Area, Layout, Spot
from .options import Choice, Option, counted
from .piles import CELLS, COLUMNS, FOUNDATIONS, HOME, STOCK, TURN, WASTE, Kind, Move, Pile
from .validation import InvalidPosition, check_cards, check_count, check_passes
from .wording import Action

T = TypeVar("T")


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


class Position(NamedTuple):
    rules: Rules
    columns: tuple[tuple[Card, ...], ...]  # buried card first; or each place of a pattern, with 0 or 1 cards
    face_down: tuple[int, ...]  # how many of each column's cards
    cells: tuple[Card | None, ...]
    foundations: tuple[int, ...]  # how many cards each holds; number `n` holds `Suit(n % 4)`
    stock: tuple[Card, ...] = ()  # next card first
    waste: tuple[Card, ...] = ()  # top card last
    redeals: int | None = 0  # how often the waste may still turn over; None for unlimited

    @property
    def is_won(self) -> bool:
        return self.rules.is_won(self)

    @property
    def free_cells(self) -> int:
        return self.cells.count(None)

    @property
    def spaces(self) -> int:
        return self.columns.count(())

    @property
    def can_turn(self) -> bool:
        return self.rules.can_turn(self)

    def cards(self, pile: Pile) -> tuple[Card, ...]:
        """A pile's cards, face down or not, with its top card last."""
        kind, slot = pile
        if kind in _IN_COLUMNS:
            return self.columns[slot]
        if kind == "cell":
            card = self.cells[slot]
            return () if card is None else (card,)
        if kind == "foundation":
            return self.rules.cards_at_home(self, pile)
        return self.stock[::-1] if kind == "stock" else self.waste

    def foundation_for(self, card: Card) -> Pile | None:
        """The foundation that takes this card now."""
        for slot in range(card.suit, len(self.foundations), 4):
            if self.foundations[slot] == card.rank - 1:
                return FOUNDATIONS[slot]
        return None

    def lowest_home(self, red: bool) -> int:
        """The rank of the lowest foundation of one colour."""
        return min(rank for slot, rank in enumerate(self.foundations) if DECK[slot % 4].red == red)

    def validate(self) -> None:
        """Raise InvalidPosition unless the piles fit the rules and no card is missing or doubled."""
        rules = self.rules
        check_count(rules.name, "column", len(self.columns), len(rules.depths))
        check_count(rules.name, "cell", len(self.cells), rules.cells)
        if len(self.face_down) != len(self.columns):
            raise InvalidPosition("Each column needs its count of face-down cards.")
        if not rules.draw and (self.stock or self.waste):
            raise InvalidPosition(f"{rules.name} has no stock or waste.")
        if any(self.face_down) and not any(rules.face_down()):
            raise InvalidPosition(f"{rules.name} has no face-down cards in its columns.")
        check_passes(rules.passes, self.redeals)
        rules.check_foundations(self)
        rules.check_columns(self)
        check_cards(chain.from_iterable(map(self.cards, rules.piles)), rules.deck)


_IN_COLUMNS = (Kind.COLUMN, Kind.PLACE)


class Scoring(ABC):
    key: str
    label: str
    summary: str

    @abstractmethod
    def points(self, before: Position, move: Move, after: Position) -> int: ...

    def add(self, total: int, before: Position, move: Move, after: Position) -> int:
        """The score after a move."""
        return total + self.points(before, move, after)

    def show(self, total: int) -> str:
        return str(total).replace("-", "−")

    def opening(self, position: Position) -> int:
        return 0

    def adapt(self, rules: Rules) -> Rules:
        """The rules that this scoring is played under."""
        return rules

    def earned(self, position: Position, moves: Iterable[Move]) -> int:
        total = 0
        for move in moves:
            before, position = position, position.rules.play(position, move)
            total += self.points(before, move, position)
        return total


@dataclass(frozen=True, kw_only=True)
class Rules(ABC):
    """One game under one choice of its options.

    A family of games is a subclass. It overrides whatever differs from the commonest kind of solitaire, in
    which columns build down and foundations build up by suit.
    """

    key: str
    name: str
    tagline: str
    depths: tuple[int, ...]  # the cards dealt to each column
    build: Build
    decks: int = 1
    cells: int = 0
    kings_only: bool = False
    draw: int = 0  # 0 where there is no stock
    passes: int | None = 1  # None for unlimited
    options: tuple[Option, ...] = ()
    scorings: tuple[Scoring, ...] = ()
    also_called: str = ""

    def chosen(self, option: Option) -> Choice:
        return option.choose(getattr(self, option.field))

    # The deck and the table

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        return DECK * self.decks

    @cached_property
    def layout(self) -> Layout:
        talon = [Spot(STOCK, Area.HOLDING, 2, plays_to=WASTE, counts_in=1), Spot(WASTE, Area.HOLDING, 3)]
        spots = (
            talon if self.draw else [],
            [Spot(pile, Area.HOLDING) for pile in CELLS[: self.cells]],
            [Spot(pile, Area.HOMES) for pile in FOUNDATIONS[: 4 * self.decks]],
            [Spot(pile, Area.COLUMNS) for pile in COLUMNS[: len(self.depths)]],
        )
        return Layout(tuple(chain(*spots)))

    @cached_property
    def piles(self) -> tuple[Pile, ...]:
        """Every pile, in the order in which the table is read."""
        return tuple(spot.pile for spot in self.layout.spots)

    @cached_property
    def top_piles(self) -> tuple[Pile, ...]:
        """The piles whose top card may be played."""
        return COLUMNS[: len(self.depths)] + CELLS[: self.cells] + ((WASTE,) if self.draw else ())

    @cached_property
    def home_sources(self) -> tuple[Pile, ...]:
        """The piles whose top card may be sent to a foundation."""
        return self.top_piles

    def sources(self) -> tuple[Pile, ...]:
        """The piles that a card may be played from."""
        return self.top_piles

    def face_down(self) -> tuple[int, ...]:
        """How many cards of each column are dealt face down."""
        return (0,) * len(self.depths)

    @property
    def hides_cards(self) -> bool:
        return bool(self.draw) or any(self.face_down())

    def hidden_in(self, position: Position, pile: Pile) -> int:
        """How many cards at the bottom of a pile are face down."""
        if pile.kind in _IN_COLUMNS:
            return position.face_down[pile.slot]
        return len(position.stock) if pile == STOCK else 0

    def cards_at_home(self, position: Position, pile: Pile) -> tuple[Card, ...]:
        return DECK[pile.slot % 4 : 4 * position.foundations[pile.slot] : 4]

    def lay_out(self, cards: Sequence[Card]) -> Position:
        """Deal row by row, the rest going to the stock or the cells."""
        rest = iter(cards)
        columns: list[list[Card]] = [[] for _ in self.depths]
        for row in range(max(self.depths)):
            for column, depth in zip(columns, self.depths, strict=True):
                if row < depth:
                    column.append(next(rest))
        held = () if self.draw else tuple(islice(rest, self.cells))
        return Position(
            self,
            columns=tuple(map(tuple, columns)),
            face_down=self.face_down(),
            cells=held + (None,) * (self.cells - len(held)),
            foundations=self.empty_foundations(),
            stock=tuple(rest),
            redeals=None if self.passes is None else self.passes - 1,
        )

    def empty_foundations(self) -> tuple[int, ...]:
        return (0,) * 4 * self.decks

    def check_foundations(self, position: Position) -> None:
        check_count(self.name, "foundation", len(position.foundations), len(self.empty_foundations()))
        if not all(0 <= rank <= KING for rank in position.foundations):
            raise InvalidPosition("A foundation runs from empty to king.")

    def check_columns(self, position: Position) -> None:
        for number, (column, down) in enumerate(zip(position.columns, position.face_down, strict=True), 1):
            if not 0 <= down < max(len(column), 1):
                raise InvalidPosition(f"The top card of column {number} must be face up.")

    # Moves. One is legal if and only if `moves_from` yields it.

    @cached_property
    def builds(self) -> frozenset[tuple[Card, Card]]:
        """Every (card, card that it can lie on)."""
        return frozenset(
            (card, onto) for card in DECK for onto in DECK[card : card + 8] if self.build.allows(card, onto)
        )

    @cached_property
    def links(self) -> frozenset[tuple[Card, Card]]:
        """Every (card, card beneath it) that can move together."""
        return self.builds

    def takes(self, column: tuple[Card, ...], card: Card) -> bool:
        if column:
            return (card, column[-1]) in self.builds
        return card.rank == KING or not self.kings_only

    def run_limit(self, position: Position, *, into_space: bool = False) -> int | None:
        """How many cards can move at once; None for any number."""
        spaces = 0 if self.kings_only else max(position.spaces - into_space, 0)
        return (position.free_cells + 1) << spaces

    def can_turn(self, position: Position) -> bool:
        return bool(position.stock or (position.waste and position.redeals != 0))

    def movable_run(self, position: Position, source: Pile) -> tuple[Card, ...]:
        """The cards on top of a pile that hold together, however little room there is to move them."""
        if source.kind != "column":
            return position.cards(source)[-1:]
        cards, links, floor = position.columns[source.slot], self.links, position.face_down[source.slot]
        start = len(cards) - 1
        while start > floor and (cards[start], cards[start - 1]) in links:
            start -= 1
        return cards[start:]

    def moves_from(self, position: Position, source: Pile) -> Iterator[Move]:
        if source == STOCK:
            if self.can_turn(position):
                yield TURN
            return
        if not (run := self.movable_run(position, source)):
            return
        if self.home_sources and source.kind != "foundation" and position.foundation_for(run[-1]):
            yield Move(source, HOME)
        lowest, length, builds = run[-1].rank, len(run), self.builds
        for target, column in zip(COLUMNS, position.columns, strict=False):
            if not column:
                most = min(length, self.run_limit(position, into_space=True) or length)
                yield from (Move(source, target, n) for n in range(1, most + 1) if self.takes((), run[-n]))
            # Onto a card, the ranks decide how much of the run moves.
            elif (
                0 < (size := column[-1].rank - lowest) <= length
                and (run[-size], column[-1]) in builds
                and (size == 1 or size <= (self.run_limit(position) or size))
            ):
                yield Move(source, target, size)
        for target, card in zip(CELLS, position.cells, strict=False):
            if card is None:
                yield Move(source, target)

    def legal_moves(self, position: Position) -> list[Move]:
        return [move for source in (*self.sources(), STOCK) for move in self.moves_from(position, source)]

    def move_between(self, position: Position, source: Pile, target: Pile, size: int) -> Move:
        """The move, legal or not, that is meant by carrying cards from one pile to another."""
        return Move(source, HOME if target.kind is Kind.FOUNDATION else target, size)

    def play(self, position: Position, move: Move) -> Position:
        if move.target.kind == "foundation":
            move = Move(move.source, HOME, move.size)
        playable = move.source in self.sources() or move.source == STOCK
        if playable and move in self.moves_from(position, move.source):
            return self.apply(position, move)
        for pile in move[:2]:
            if pile not in self.piles and pile != HOME and not (move == TURN and self.draw):
                raise refusals.NoSuchPile(self.name, pile)
        raise self.refusal(position, move)

    def apply(self, position: Position, move: Move) -> Position:
        """Make a move that is known to be legal."""
        _, columns, face_down, cells, foundations, stock, waste, redeals = position
        source, target, size = move
        if source == STOCK:
            if stock:
                stock, waste = stock[self.draw :], waste + stock[: self.draw]
            else:
                stock, waste, redeals = waste, (), redeals and redeals - 1
            return Position(self, columns, face_down, cells, foundations, stock, waste, redeals)

        cards = position.cards(source)
        left, moved = cards[:-size], cards[-size:]
        if source.kind == "column":
            columns = replaced(columns, source.slot, left)
            if left and face_down[source.slot] == len(left):
                face_down = replaced(face_down, source.slot, len(left) - 1)
        elif source.kind == "cell":
            cells = replaced(cells, source.slot, None)
        elif source.kind == "foundation":
            foundations = replaced(foundations, source.slot, len(left))
        else:
            waste = left

        if target.kind == "column":
            columns = replaced(columns, target.slot, columns[target.slot] + moved)
        elif target.kind == "cell":
            cells = replaced(cells, target.slot, moved[0])
        elif home := position.foundation_for(moved[0]):
            foundations = replaced(foundations, home.slot, moved[0].rank)
        return Position(self, columns, face_down, cells, foundations, stock, waste, redeals)

    def refusal(self, position: Position, move: Move) -> refusals.IllegalMove:
        """The reason for a move between this game's piles that `moves_from` does not yield."""
        source, target, size = move
        if move == TURN:
            return refusals.StockSpent(bool(position.waste))
        if source in (target, HOME) or source.kind is target.kind is Kind.FOUNDATION:
            return refusals.GoesNowhere()
        if source == STOCK or target in (STOCK, WASTE):
            return refusals.StockAndWasteOnly()
        if source not in self.sources():
            return refusals.StaysHome(self.name)
        cards = position.cards(source)
        face_up = len(cards) - self.hidden_in(position, source)
        if size > 1 and not source.kind is target.kind is Kind.COLUMN:
            return refusals.OneAtATime()
        if not 0 < size <= face_up:
            return refusals.TooFewCards(source, face_up)
        card = cards[-size]
        if size > len(self.movable_run(position, source)):
            return refusals.NotARun(card, self.build if self.links == self.builds else Build.SUIT)
        if target == HOME:
            below = [rank for rank in position.foundations[card.suit :: 4] if rank < card.rank]
            return refusals.NotNextAtHome(card, Card.of(max(below, default=0) + 1, card.suit))
        held = position.cards(target)
        if target.kind is Kind.CELL:
            return refusals.CellTaken(target, held[0])
        if not self.takes(held, card):
            return refusals.DoesNotBuild(card, held[-1], self.build) if held else refusals.KingsOnly()
        return refusals.RunTooLong(
            limit=self.run_limit(position, into_space=not held) or size,
            free_cells=position.free_cells if self.cells else None,
            spaces=None if self.kings_only else position.spaces - (not held),
            into_space=not held,
        )

    # Judging a position

    def is_won(self, position: Position) -> bool:
        return sum(position.foundations) == 52 * self.decks

    def progress(self, position: Position) -> float:
        """From 0 to 1, which is a win. It depends only on the cards in view."""
        return sum(position.foundations) / (52 * self.decks)

    def left_to_do(self, position: Position) -> str:
        return f"{counted(52 * self.decks - sum(position.foundations), 'card')} still to go home"

    @abstractmethod
    def is_safe(self, position: Position, source: Pile, card: Card) -> bool:
        """Whether a card that fits a foundation goes there by itself."""

    def may_finish(self, position: Position) -> bool:
        """False where sending cards home surely does not win: some card lies on a lower one of its suit."""
        if self.decks > 1 or not self.home_sources:
            return bool(self.home_sources)
        for column in position.columns:
            lowest = [52] * 4
            for card in column:
                if card > lowest[card.suit]:
                    return False
                lowest[card.suit] = card
        return True

    def preference(self, position: Position, move: Move) -> int | None:
        """The lowest among a card's moves is made by a tap. None for a move that a tap never makes."""
        source, target, size = move
        if target == HOME:
            return 0 if self.is_safe(position, source, position.cards(source)[-1]) else 2
        if target.kind == "column" and position.columns[target.slot]:
            return 1
        if source.kind is target.kind and size == len(position.cards(source)):
            return 5
        return 3 if target.kind == "column" else 4

    def shape(self, position: Position) -> Hashable:
        """The same for positions that differ only in ways that change no move, such as the order of cells."""
        _, columns, face_down, cells, *rest = position
        return (*sorted(zip(columns, face_down, strict=True)), tuple(sorted(filter(None, cells))), *rest)

    # Words

    def action(self, position: Position, move: Move) -> Action:
        """A legal move in words. Only its `outcome` may name a card that the move turns up."""
        source, target, size = move
        if move == TURN and position.stock:
            drawn = ", ".join(card.name for card in position.stock[: self.draw])
            return Action(wording.DRAW, "from the stock", drawn)
        if move == TURN:
            return Action(wording.TURN_OVER, "the waste over")
        more = f" and {counted(size - 1, 'more card')}" if size > 1 else ""
        cards = f"the {position.cards(source)[-size].name}{more}"
        if target.kind is Kind.FOUNDATION:
            return Action(wording.MOVE, f"{cards} home")
        if target.kind is Kind.CELL:
            return Action(wording.MOVE, f"{cards} to a free cell", f"{cards} to {target.label}")
        held = position.cards(target)
        return Action(
            wording.MOVE, f"{cards} {f'onto the {held[-1].name} in' if held else 'to'} {target.label}"
        )

    @abstractmethod
    def notes(self) -> list[str]:
        """The rules that set this family apart, for the player."""

    def describe(self) -> list[str]:
        """The whole rules, for the player."""
        lines = [
            f"Win by moving all {52 * self.decks} cards home to the {4 * self.decks} foundations, "
            "each built up by suit from ace to king.",
            f"The {len(self.depths)} columns build down {self.build.value}.",
            f"An empty column takes {'only a king or a run from a king' if self.kings_only else 'any card'}.",
        ]
        if self.cells:
            lines.append(f"Each of the {counted(self.cells, 'free cell')} holds any one card.")
        if self.draw:
            passes = counted(self.passes, "pass", "passes") if self.passes else "as many passes as you like"
            lines.append(
                f"The stock turns {counted(self.draw, 'card')} at a time onto the waste, whose top card "
                f"can be played. You have {passes} through the stock."
            )
        return lines + self.notes()
