"""What pressing the stock does, where it lays the table out again."""

from collections.abc import Iterable, Iterator
from itertools import chain, zip_longest
from typing import ClassVar

from ..cards import Card, Cards
from ..layout import Area, Figure, Spot
from ..piles import COLUMN, PLACE, STOCK, Pile
from ..position import Draft, Happened, Position, Rules
from ..text import codes
from ..words import Message, _, ngettext
from .columns import dealt_in_rows
from .group import Point, point
from .patterns import GapRows
from .stocks import WHAT_IT_IS, Stock, turns


class _Redeal(Stock):
    """Its pile holds no cards, and is only there to be pressed."""

    heading = _("Redeal")
    move_words = _("Redeal"), _("Redealt the cards.")
    sentence: ClassVar[Message]

    redeals: int | None = 2  # None for any number
    depth: int = 0  # of the columns that it lays

    def spots(self, rules: Rules) -> Iterable[Spot]:
        return [Spot(STOCK, Area.HOLDING, "s", shown=0 if self.redeals == 0 else None, button=self.heading)]

    def hides_cards(self) -> bool:
        return self.is_shuffled and self.redeals != 0

    def redeals_at_start(self) -> int | None:
        return self.redeals

    def faults(self, position: Position, pile: Pile) -> Iterator[Message]:
        if position.stock:
            yield _("{game} has no stock.")

    def why_not_turn(self, position: Position) -> Message | None:
        return _("No redeals are left.") if position.redeals == 0 else None

    def turn(self, draft: Draft) -> None:
        self.lay_again(draft)
        draft.redeals, draft.orders = draft.redeals and draft.redeals - 1, draft.orders[1:]
        draft.note(Happened.REDEALT, STOCK)

    def lay_again(self, draft: Draft) -> None:
        raise NotImplementedError

    def is_disturbed(self, position: Position, source: Pile) -> bool:
        # With one card fewer, the others fall in other places.
        return position.redeals != 0

    def points(self, rules: Rules) -> Iterator[Point]:
        limit = ngettext("You have {count} redeal.", "You have {count} redeals.", self.redeals or 0)
        often = limit if self.redeals else _("You may redeal as often as you like.")
        if self.redeals != 0:
            yield point(self.sentence.given(depth=self.depth), often, shown_by=turns)

    def figures(self, position: Position) -> Iterator[Figure]:
        if self.redeals and position.redeals is not None:
            yield Figure("redeals", _("Redeals left"), position.redeals)

    def board_lines(self, position: Position) -> Iterator[str]:
        if self.redeals:
            yield f"Redeals: {position.redeals}"
        yield from (f"Shuffle: {codes(order)}" for order in position.orders)


def _shuffled(draft: Draft, cards: Iterable[Card]) -> Iterator[Card]:
    """In the order in which they stand in the next shuffle."""
    return iter(sorted(cards, key=draft.orders[0].index))


def _lay_columns(draft: Draft, columns: Iterable[Cards]) -> None:
    for pile, cards in zip_longest(draft.rules.piles_of[COLUMN], columns):
        draft[pile] = cards or ()


class RedealInOrder(_Redeal):
    """The columns are read from the left, buried card first, and cut into columns of one depth."""

    sentence = _("A redeal gathers the cards from the left, in order, into new columns of {depth}.")
    tip = _("A redeal keeps the order of the cards, so you can count which will come to the top.")

    redeals: int | None = None

    def _cut(self, columns: Iterable[Cards]) -> list[Cards]:
        cards = tuple(chain(*columns))
        return [cards[start : start + self.depth] for start in range(0, len(cards), self.depth)]

    def why_not_turn(self, position: Position) -> Message | None:
        cut = self._cut(position.columns)
        if cut == list(position.columns[: len(cut)]):
            return _("A redeal would change nothing.")
        return super().why_not_turn(position)

    def lay_again(self, draft: Draft) -> None:
        _lay_columns(draft, self._cut(draft.start.columns))

    def tells_columns_apart(self, position: Position) -> bool:
        return position.redeals != 0


class RedealShuffled(_Redeal):
    """The columns are shuffled into columns of one depth, and one of what is over."""

    is_shuffled, sentence = True, _("A redeal shuffles the cards, and lays them out in columns of {depth}.")

    def lay_again(self, draft: Draft) -> None:
        cards = list(chain(*draft.start.columns))
        depths = [len(cards[start : start + self.depth]) for start in range(0, len(cards), self.depth)]
        _lay_columns(draft, dealt_in_rows(_shuffled(draft, cards), depths))

    def tips(self, rules: Rules) -> Iterator[Message]:
        if self.redeals != 0:
            yield _("Send home every card that you can before a redeal: only those are kept.")


class RedealGaps(_Redeal):
    """Each row keeps its run from a 2, then has a gap. The other cards are shuffled into the places left."""

    is_shuffled = True
    sentence = _("In a redeal, each row keeps its run from a 2, and then has a gap. The rest are shuffled.")

    def lay_again(self, draft: Draft) -> None:
        table = draft.rules.group(GapRows)
        assert table
        rows = list(zip(table.in_rows(draft), table.in_order(draft), strict=True))
        loose = _shuffled(draft, (card for row, kept in rows for cards in row[kept:] for card in cards))
        laid = [(*row[:kept], (), *((next(loose),) for _place in row[kept + 1 :])) for row, kept in rows]
        draft.piles[draft.rules.slices[PLACE]] = chain(*laid)


class CloseUp(Stock):
    """Closes the gaps of a pattern in reading order, and fills the places left."""

    move_words = _("Close the gaps"), _("Closed the gaps.")
    tip = _("You may close the gaps while a pair is still there, and sometimes that makes better ones.")

    def why_not_turn(self, position: Position) -> Message | None:
        places = position.of(PLACE)
        if all(places) or not (position.cards(STOCK) or any(places[places.index(()) :])):
            return _("There are no gaps to close.")
        return None

    def turn(self, draft: Draft) -> None:
        places = draft.rules.slices[PLACE]
        kept = list(filter(None, draft.piles[places]))
        gaps = len(draft.piles[places]) - len(kept)
        dealt = draft.lift(STOCK, gaps)[::-1]
        draft.piles[places] = [*kept, *((card,) for card in dealt), *[()] * (gaps - len(dealt))]
        draft.note(Happened.DEALT, STOCK, dealt)

    def points(self, rules: Rules) -> Iterator[Point]:
        yield point(
            WHAT_IT_IS,
            _("Pressing it closes the gaps: the cards move left and up, in the order of words on a page."),
            _("It then fills the empty places at the end, as far as its cards go."),
            shown_by=turns,
        )
