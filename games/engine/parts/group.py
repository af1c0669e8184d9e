"""What a group of piles is asked. A kind of group answers only where it has something to say."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple, dataclass_transform

from ..cards import Card, Cards
from ..layout import Area, Figure, Spot
from ..piles import FOUNDATION, HOME, Kind, Move, Pile
from ..position import Draft, Happened, Position, Rules, Step
from ..words import Message, _, ngettext, pgettext

# The order in which a tap prefers a card's moves. Builds lie between the first two.
TAP_SAFE, TAP_HOME, TAP_SPACE, TAP_CELL, TAP_POINTLESS = -99, 20, 30, 40, 50
Wording = tuple[Message, Message]  # a move as advice, and once it is made
ONE_AT_A_TIME = _("Only one card at a time can move, except between columns.")


class Point(NamedTuple):
    """One point of the rules. A lesson teaches those that a move can show."""

    words: tuple[Message, ...]
    is_shown_by: Callable[[Step], object] | None = None


def point(*words: Message | Literal[False], shown_by: Callable[[Step], object] | None = None) -> Point:
    return Point(tuple(each for each in words if each), shown_by)


TURNING_UP = point(
    _("A face-down card turns up when the last card on it has gone."),
    shown_by=lambda step: step.did(Happened.TURNED_UP),
)


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Part:
    """Every part is frozen data."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)


class Group(Part):
    """Its messages may leave unfilled `{game}`, `{pile}`, the moving `{card}` and what it goes `{onto}`."""

    kind: ClassVar[Kind]
    heading: ClassVar[Message]
    in_a_sentence: ClassVar[Message]
    closed: ClassVar[Message]  # why it gives no card, if it is no source
    # Words that are always the same. Where they vary, a group overrides the method that returns them.
    refusal: ClassVar[Message] = _("No card can be put on {pile}.")
    move_words: ClassVar[Wording] = _("Play {card}"), _("Played {card}.")
    tip: ClassVar[Message | None] = None

    # Its piles

    def spots(self, rules: Rules) -> Iterable[Spot]:
        """Each of them. Their words may leave `{number}` unfilled."""
        raise NotImplementedError

    def hidden(self, position: Position, pile: Pile) -> int:
        return position.face_down[position.rules.index[pile]]

    def hides_cards(self) -> bool:
        return False

    # Dealing

    def pull(self, draft: Draft, cards: list[Card]) -> None:
        """Take cards out of the sequence before anything is dealt."""

    def deal(self, draft: Draft, cards: Iterator[Card]) -> None:
        pass

    def faults(self, position: Position, pile: Pile) -> Iterable[Message]:
        """Why a pile's cards cannot lie like this."""
        return ()

    # Moves. One is legal if a group gives its cards and a group takes them.

    def is_source(self) -> bool:
        return True

    def is_target(self) -> bool:
        return False

    def run(self, position: Position, pile: Pile) -> Cards:
        """The cards that can be picked up from a pile, however little room there is to move them."""
        return position.cards(pile)[-1:]

    def moves_to(self, position: Position, source: Pile, run: Cards) -> Iterable[Move]:
        return ()

    def take(self, draft: Draft, move: Move) -> None:
        draft[move.target] += draft.lift(move.source, move.size)

    def settle(self, draft: Draft) -> None:
        """Whatever follows a move by itself."""

    def wants(self, position: Position, pile: Pile) -> Cards:
        """The cards that a pile is waiting for, where that is worth showing."""
        return ()

    def preference(self, position: Position, move: Move) -> int | None:
        """The lowest among a card's moves is made by a tap. None for a move that a tap never makes."""
        return 0

    def tidied(self, position: Position) -> Sequence[tuple[Cards, int]] | None:
        """Its piles and their face-down counts in a fixed order, where another order would change no move."""
        return None

    def why_not_give(self, position: Position, pile: Pile, size: int) -> Message | None:
        if not self.is_source():
            return self.closed
        if not (showing := len(position.face_up(pile))):
            return _("{pile} is empty.")
        if not 0 < size <= showing:
            return ngettext("{pile} shows only {count} card.", "{pile} shows only {count} cards.", showing)
        return ONE_AT_A_TIME if size > 1 else None

    def why_not_take(self, position: Position, move: Move, card: Card) -> Message:
        return self.refusal

    # Words

    def points(self, rules: Rules) -> Iterable[Point]:
        return ()

    def tips(self, rules: Rules) -> Iterable[Message]:
        return [self.tip] if self.tip else ()

    def figures(self, position: Position) -> Iterable[Figure]:
        return ()

    def wording(self, position: Position, move: Move) -> Wording:
        return self.move_words

    def board_lines(self, position: Position) -> Iterable[str]:
        """Its headed lines of board text."""
        return ()


class Home(Group):
    """Where cards go to win: by default a single pile, from which none comes back."""

    kind = FOUNDATION
    heading, in_a_sentence = pgettext("pile", "Home"), pgettext("pile in a sentence", "the home pile")
    closed = _("In {game} a card cannot come back from home.")
    keeps_order: ClassVar[bool] = True  # of the cards that come
    counts_tell: ClassVar[bool] = False  # which cards a pile holds follows from how many

    def spots(self, rules: Rules) -> Iterable[Spot]:
        return [Spot(HOME, Area.HOMES, "h", shown=2)]

    def is_source(self) -> bool:
        return False

    def is_target(self) -> bool:
        return True

    def landing(self, position: Position, card: Card) -> Pile | None:
        """The pile that a move of this card to HOME means."""
        return HOME

    def aimed(self, position: Position, move: Move) -> Move:
        """The move that is meant by one to any of these piles."""
        return Move(move.source, HOME, move.size)

    def take(self, draft: Draft, move: Move) -> None:
        cards = draft.lift(move.source)
        pile = (move.target == HOME and self.landing(draft.start, cards[0])) or move.target
        draft[pile] += cards
        draft.note(Happened.WENT_HOME, pile, cards)

    def is_safe(self, position: Position, source: Pile, card: Card) -> bool:
        """Whether a card that can go home now is of no more use anywhere else."""
        return False

    def preference(self, position: Position, move: Move) -> int | None:
        return TAP_SAFE if self.is_safe(position, move.source, position.cards(move.source)[-1]) else TAP_HOME

    def wording(self, position: Position, move: Move) -> Wording:
        if move.target == HOME:
            return _("Move {card} home"), _("Moved {card} home.")
        return _("Move {card} to {pile}"), _("Moved {card} to {pile}.")

    def stacked(self, rules: Rules, pile: Pile, count: int, base: int) -> Cards:
        """A pile's cards, where their count tells which they are."""
        raise NotImplementedError

    def fill(self, draft: Draft) -> None:
        """Complete a position whose text leaves these piles out."""


def top_only(position: Position, pile: Pile) -> list[tuple[Cards, int]]:
    """As `tidied`, for a pile whose buried cards never play again."""
    cards = position.cards(pile)
    return [((*sorted(cards[:-1]), *cards[-1:]), 0)]
