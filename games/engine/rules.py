"""A game as a declaration: groups of piles, what the stock does and what wins. All else is derived."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Self, TypeVar

from .cards import ACE, DECK, KING, Card, Cards, Suit
from .layout import Layout, Spot
from .options import REDEALS, Choice, Option
from .parts.columns import Columns
from .parts.discards import Outranked, Pairs
from .parts.fits import NEVER, Table
from .parts.foundations import FinishedRuns, Foundations, Start, Steps
from .parts.group import Group, Home
from .parts.holding import Cells, Reserve, Waste
from .parts.patterns import GapRows, Pattern
from .parts.redeals import CloseUp, RedealGaps, RedealInOrder, RedealShuffled
from .parts.stocks import DealRows, Draw, Stock
from .parts.wins import AcesLeft, AllHome, RowsInOrder, Win
from .piles import CELL, COLUMN, COLUMN_NAMES, FOUNDATION, HOME, PLACE, RESERVE, Kind, Pile
from .position import Draft, Position
from .scoring import Scoring
from .words import Message, pgettext

G = TypeVar("G", bound=Group)

# What clubs, diamonds, hearts and spades become, by the number of suits in play.
SUITS_PLAYED_AS = {
    1: (Suit.SPADES,) * 4,
    2: (Suit.SPADES, Suit.HEARTS, Suit.HEARTS, Suit.SPADES),
    4: tuple(Suit),
}
# The orders in which moves are listed, and in which the table is read.
_SOURCES = (COLUMN, PLACE, CELL, RESERVE, Kind.WASTE, FOUNDATION, Kind.STOCK)
_TARGETS = (FOUNDATION, COLUMN, PLACE, CELL, Kind.WASTE)
_READING = (Kind.STOCK, Kind.WASTE, CELL, RESERVE, FOUNDATION, COLUMN, PLACE)
# The parts that work on only one kind of table.
_TABLES: dict[type, type[Group]] = {
    **dict.fromkeys((DealRows, RedealInOrder, RedealShuffled, FinishedRuns, Outranked), Columns),
    **dict.fromkeys((RedealGaps, RowsInOrder), GapRows),
    CloseUp: Pattern,
}


def _its(kind: type[G]) -> cached_property[G | None]:
    return cached_property(lambda rules: rules.group(kind))


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """One game under one choice of its options."""

    key: str
    name: Message
    tagline: Message
    family: Message = field(default=pgettext("family of games", "Others"))
    also_called: tuple[Message, ...] = ()
    parent: str = ""  # the key of the game that this one was declared as a change to

    groups: tuple[Group, ...]  # at most one of each kind
    stock: Stock | None = None
    win: Win = field(default=AllHome())
    decks: int = 1
    suits: int = 4
    ranks: int = KING  # fewer make a deck small enough to search whole

    options: tuple[Option, ...] = ()
    scorings: tuple[Scoring, ...] = ()
    tips: tuple[Message, ...] = ()  # besides those of its parts

    def __post_init__(self) -> None:
        if need := next((need for need, is_met in self._needs() if not is_met), None):
            raise ValueError(f"{self.key} needs {need}.")

    def _needs(self) -> Iterator[tuple[str, object]]:
        """What its parts ask of each other, and whether they have it."""
        kinds, stock = [group.kind for group in self.groups], self.stock
        yield "columns or a pattern", (COLUMN in kinds) != (PLACE in kinds)
        yield "at most one group of each kind", len(set(kinds)) == len(kinds)
        for part in (*self.parts, self.win):
            table = _TABLES.get(type(part), Group)
            yield f"{table.__name__} for its {type(part).__name__}", isinstance(self.tableau, table)
        yield "a pattern for pairs that touch", not (self.columns and self.pairs and self.pairs.touching)
        yield "a home to win by", self.home or not isinstance(self.win, AllHome | AcesLeft)
        yield "four suits for its foundations", self.suits == 4 or not self.group(Foundations)
        if self.pairs or not self.columns:
            # Their move text could not tell two destinations apart, nor a pattern's two cards of one name.
            is_plain = len(self.takers) == 1 and not self.group(Steps) and not self.group(Cells)
            yield "just one place that takes cards, since it has pairs or a pattern", is_plain
            yield "one deck of four suits for its pattern", self.columns or (self.decks, self.suits) == (1, 4)
        if isinstance(stock, Draw) and self.group_of[Kind.WASTE].is_target():
            yield "a single pass, since cards are played onto its waste", stock.passes == 1
        if isinstance(stock, RedealInOrder | RedealShuffled) and self.columns:
            depths = self.columns.depths
            yield "a redeal whose depth holds every card", stock.depth * len(depths) >= sum(depths)

    def __repr__(self) -> str:
        return f"<{self.key}{''.join(f' {each.key}={self.chosen(each).text}' for each in self.options)}>"

    def __hash__(self) -> int:
        return hash(self.key)

    def __getstate__(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def but(self, **changes: Any) -> Self:
        """The same, with changes to its own fields or to those of its parts, as in `but(builds=DOWN & SUIT)`.

        A new key makes a new game, which does not inherit other names, scorings, options or tips.
        """
        own = {each.name: changes.pop(each.name) for each in fields(self) if each.name in changes}
        if own.get("key", self.key) != self.key:
            own = {"parent": self.key, "also_called": (), "options": (), "scorings": (), "tips": (), **own}
        parts = [*own.pop("groups", self.groups), own.pop("stock", self.stock)]
        for name, value in changes.items():
            part = self._owner(name, parts)
            parts[parts.index(part)] = replace(part, **{name: value})
        return replace(self, groups=tuple(parts[:-1]), stock=parts[-1], **own)

    def _owner(self, name: str, parts: Iterable[Group | None]) -> Any:
        owners = [part for part in parts if part and name in {each.name for each in fields(part)}]
        if len(owners) != 1:
            raise TypeError(f"{len(owners)} parts of {self.key} have a field called {name}.")
        return owners[0]

    def setting(self, name: str) -> Any:
        """A field of its own or of one of its parts. Raises TypeError."""
        if name not in self._settings:
            owner = self if name in self.__getstate__() else self._owner(name, self.parts)
            self._settings[name] = getattr(owner, name)
        return self._settings[name]

    @cached_property
    def _settings(self) -> dict[str, Any]:
        return {}

    def chosen(self, option: Option) -> Choice:
        return next(choice for choice in option.choices if choice.value == self.setting(option.field))

    @cached_property
    def play_key(self) -> tuple[object, ...]:
        """Equal for two games if and only if they play alike, whatever they are called."""
        return (*self.parts, self.win, self.decks, self.suits, self.ranks)

    # Its parts

    @cached_property
    def parts(self) -> tuple[Group, ...]:
        """Its groups and its stock, in the order in which they are dealt. A stock that draws has a waste."""
        found = {group.kind: group for group in (*self.groups, *filter(None, [self.stock]))}
        if isinstance(self.stock, Draw):
            found.setdefault(Kind.WASTE, Waste())
        return tuple(found[kind] for kind in Kind if kind in found)

    def group(self, kind: type[G]) -> G | None:
        return next((part for part in self.parts if isinstance(part, kind)), None)

    def in_order(self, kinds: tuple[Kind, ...]) -> list[Group]:
        return [self.group_of[kind] for kind in kinds if kind in self.group_of]

    @cached_property
    def group_of(self) -> dict[Kind, Group]:
        return {part.kind: part for part in self.parts}

    @cached_property
    def tableau(self) -> Group:
        """The columns or the pattern."""
        return self.parts[0]

    columns = _its(Columns)
    reserve = _its(Reserve)
    home = _its(Home)
    pairs = _its(Pairs)

    @cached_property
    def takers(self) -> tuple[Group, ...]:
        return tuple(part for part in self.in_order(_TARGETS) if part.is_target())

    @cached_property
    def settlers(self) -> tuple[Group, ...]:
        """A finished run leaves before its column is refilled."""
        return tuple(part for part in reversed(self.parts) if type(part).settle is not Group.settle)

    @cached_property
    def draw(self) -> int:
        """How many cards a turn puts on the waste."""
        return self.stock.draw if isinstance(self.stock, Draw) else 0

    @cached_property
    def builds(self) -> Table:
        """For each card in a column, the cards that go on it, where the base rank is the ace."""
        return (self.columns.builds if self.columns else NEVER).table(self.ranks)

    @cached_property
    def has_base(self) -> bool:
        return isinstance(self.home, Foundations) and self.home.start in (Start.BASE_CARD, Start.FELLOWS)

    @cached_property
    def hides_cards(self) -> bool:
        return any(part.hides_cards() for part in self.parts)

    # Its cards

    @cached_property
    def deck(self) -> Cards:
        """The cards that stay in play."""
        lowest = ACE + isinstance(self.tableau, GapRows)
        return tuple(card for card in self.as_played(DECK * self.decks) if card.rank >= lowest)

    def as_played(self, cards: Cards) -> Cards:
        suits = SUITS_PLAYED_AS[self.suits]
        return tuple(Card.of(card.rank, suits[card.suit]) for card in cards if card.rank <= self.ranks)

    @cached_property
    def shuffles(self) -> int:
        """How many shuffles a deal is made of: one, and one for each shuffled redeal under any options."""
        offered = [each.value for each in REDEALS.choices if REDEALS in self.options]
        return 1 + max(self.empty.redeals or 0, *offered, 0) if self.stock and self.stock.is_shuffled else 1

    @cached_property
    def empty(self) -> Position:
        redeals = self.stock.redeals_at_start() if self.stock else 0
        return Position(self, ((),) * len(self.index), (0,) * len(self.index), redeals)

    def laid_out(self, cards: Cards, orders: tuple[Cards, ...] = ()) -> Position:
        """The opening position, unchecked."""
        draft, sequence = Draft(self.empty), list(self.as_played(cards))
        draft.orders = tuple(map(self.as_played, orders))
        for part in self.parts:
            part.pull(draft, sequence)
        rest = iter(sequence)
        try:
            for part in self.parts:
                part.deal(draft, rest)
        except StopIteration:
            raise ValueError(f"{self.key} deals more cards than it has.") from None
        for part in self.settlers:
            part.settle(draft)
        return draft.done()

    @cached_property
    def sample_deal(self) -> Position:
        """An opening from an unshuffled deck, which shows how many cards each pile starts with."""
        return self.laid_out(DECK * self.decks)

    # Its piles

    @cached_property
    def _spots(self) -> dict[Pile, Spot]:
        return {spot.pile: spot for part in self.parts for spot in part.spots(self)}

    @cached_property
    def piles_of(self) -> dict[Kind, tuple[Pile, ...]]:
        return {kind: tuple(pile for pile in self._spots if pile.kind is kind) for kind in Kind}

    @cached_property
    def index(self) -> dict[Pile, int]:
        """Where each pile is in a position."""
        return {pile: place for place, pile in enumerate(self._spots)}

    @cached_property
    def slices(self) -> dict[Kind, slice]:
        return {
            kind: slice(self.index[piles[0]], self.index[piles[-1]] + 1) if piles else slice(0, 0)
            for kind, piles in self.piles_of.items()
        }

    @cached_property
    def piles(self) -> tuple[Pile, ...]:
        """The piles on the table, in the order in which it is read."""
        return tuple(self.spot_of)

    @cached_property
    def sources(self) -> tuple[Pile, ...]:
        """The piles that a card may be played from."""
        kinds = [part.kind for part in self.in_order(_SOURCES) if part.is_source()]
        return tuple(pile for kind in kinds for pile in self.piles_of[kind])

    @cached_property
    def layout(self) -> Layout:
        spots = [spot for part in self.in_order(_READING) for spot in part.spots(self) if spot.shown != 0]
        only = self.takers[0] if len(self.takers) == 1 and not self.pairs else None
        if only and len(targets := self.piles_of[only.kind]) == 1:
            spots = [at._replace(plays_to=targets[0]) if at.pile in self.sources else at for at in spots]
        return Layout(
            tuple(spots),
            one_tap=not (self.columns and self.columns.is_target()),
            dims_blocked=bool(self.columns and self.columns.splits_runs),
            counts_run=isinstance(only, Waste),
            pairs_go_to=HOME if self.pairs else None,
        )

    @cached_property
    def spot_of(self) -> dict[Pile, Spot]:
        return {spot.pile: spot for spot in self.layout.spots}

    @cached_property
    def width(self) -> int:
        """How many columns it has."""
        return len(self.columns.depths) if self.columns else 0

    @cached_property
    def numbers_piles(self) -> bool:
        """Whether one character is too few to name each pile."""
        reserve = list(self.reserve.spots(self)) if self.reserve else []
        return self.width > len(COLUMN_NAMES) or len(reserve) > 1

    @cached_property
    def names(self) -> dict[Pile, str]:
        """Each pile's name in move text, and in a table's markup."""
        return {HOME: "h"} | {pile: spot.name for pile, spot in self._spots.items()}

    @cached_property
    def named(self) -> dict[str, Pile]:
        return {name: pile for pile, name in self.names.items()}

    def _words(self, pile: Pile) -> tuple[Message, Message]:
        spot, group = self._spots.get(pile), self.group_of[pile.kind]
        return (spot and spot.words) or (group.heading, group.in_a_sentence)

    def label(self, pile: Pile) -> Message:
        """By itself, as for a screen reader."""
        return self._words(pile)[0].given(number=pile.slot + 1)

    def phrase(self, pile: Pile) -> Message:
        return self._words(pile)[1].given(number=pile.slot + 1)

    def why_not_give(self, position: Position, pile: Pile, size: int) -> Message | None:
        refusal, cards = self.group_of[pile.kind].why_not_give(position, pile, size), position.face_up(pile)
        card = cards[-size].phrase if 0 < size <= len(cards) else None
        return refusal and refusal.given(game=self.name, pile=self.phrase(pile), card=card)
