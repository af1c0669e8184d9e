"""What pressing the stock does, where it holds cards to draw or to deal."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from ..cards import Card
from ..layout import Area, Figure, Spot
from ..piles import COLUMN, STOCK, TURN, WASTE, Kind, Move, Pile
from ..position import Draft, Happened, Position, Rules, Step
from ..text import codes
from ..words import Message, _, ngettext, pgettext
from .fits import ANY
from .group import Group, Point, Wording, point

IS_EMPTY = _("The stock is empty.")
WHAT_IT_IS = _("The stock is the pile of cards left over from the deal.")
_PILE = Spot(STOCK, Area.HOLDING, "s", shown=2, counts_in=1)


def turns(step: Step) -> bool:
    return step.move == TURN


class Stock(Group):
    kind = Kind.STOCK
    heading, in_a_sentence = pgettext("pile", "Stock"), pgettext("pile in a sentence", "the stock")
    closed, refusal = _("No card is played straight from the stock."), _("No card goes back to the stock.")
    turn_text: ClassVar[str] = "s"
    is_shuffled: ClassVar[bool] = False  # its redeals are

    def spots(self, rules: Rules) -> Iterable[Spot]:
        return [_PILE._replace(button=pgettext("button: deal cards from the stock", "Deal"))]

    def hidden(self, position: Position, pile: Pile) -> int:
        return max(len(position.cards(STOCK)) - self.is_source(), 0)

    def hides_cards(self) -> bool:
        return True

    def is_source(self) -> bool:
        return False

    def redeals_at_start(self) -> int | None:
        return 0

    def deal(self, draft: Draft, cards: Iterator[Card]) -> None:
        draft[STOCK] = tuple(cards)[::-1]

    def why_not_turn(self, position: Position) -> Message | None:
        raise NotImplementedError

    def turn(self, draft: Draft) -> None:
        raise NotImplementedError

    def is_disturbed(self, position: Position, source: Pile) -> bool:
        """Whether taking a card from this pile could change for the worse what the stock does later."""
        return False

    def tells_columns_apart(self, position: Position) -> bool:
        """Whether it still matters which column is which."""
        return False

    def rows_dealt(self, position: Position) -> int:
        """How many cards it has put on each column, at most."""
        return 0

    def board_lines(self, position: Position) -> Iterable[str]:
        return [f"Talon: {codes(position.stock)}"]


class Draw(Stock):
    """Turns cards onto the waste, which it takes back while passes remain."""

    turn_text = "sw"

    draw: int = 1
    passes: int | None = 1  # None for any number
    top_plays: bool = False  # its top card lies face up, and can be played
    waits: bool = False  # until the waste is empty

    def spots(self, rules: Rules) -> Iterable[Spot]:
        return [_PILE._replace(plays_to=WASTE)]

    def is_source(self) -> bool:
        return self.top_plays

    def redeals_at_start(self) -> int | None:
        return self.passes and self.passes - 1

    def faults(self, position: Position, pile: Pile) -> Iterator[Message]:
        if self.waits and len(position.waste) > self.draw:
            yield _("The waste holds too many cards.")

    def why_not_turn(self, position: Position) -> Message | None:
        stock, waste = position.cards(STOCK), position.cards(WASTE)
        if stock:
            return _("Play the card on the waste first.") if self.waits and waste else None
        if not waste or self.passes == 1:
            return IS_EMPTY
        return _("No passes are left.") if position.redeals == 0 else None

    def turn(self, draft: Draft) -> None:
        if draft[STOCK]:
            drawn = draft.lift(STOCK, self.draw)[::-1]
            draft[WASTE] += drawn
            draft.note(Happened.DRAWN, WASTE, drawn)
        else:
            draft[STOCK], draft[WASTE] = draft[WASTE][::-1], ()
            draft.redeals = draft.redeals and draft.redeals - 1
            draft.note(Happened.REDEALT, STOCK)

    def settle(self, draft: Draft) -> None:
        if self.top_plays and draft[STOCK] and len(draft[STOCK]) != len(draft.start.cards(STOCK)):
            draft.note(Happened.SHOWN, STOCK, draft[STOCK][-1:])

    def is_disturbed(self, position: Position, source: Pile) -> bool:
        # Taking a card out changes which cards the next pass shows.
        return self.draw > 1 and source in (WASTE, STOCK)

    def wording(self, position: Position, move: Move) -> Wording:
        if not position.cards(STOCK):
            return _("Turn the waste over"), _("Turned the waste over.")
        return _("Turn the stock") if self.top_plays else _("Draw from the stock"), _("Turned the stock.")

    def points(self, rules: Rules) -> Iterator[Point]:
        yield point(
            WHAT_IT_IS,
            ngettext(
                "Pressing it turns {count} card onto the waste, the face-up pile beside it.",
                "Pressing it turns {count} cards at a time onto the waste, the face-up pile beside it.",
                self.draw,
            ),
            self.waits and _("It turns only when the waste is empty."),
            shown_by=turns,
        )
        if self.top_plays:
            words = _("The top card of the stock lies face up, and can be played too.")
            yield point(words, shown_by=lambda step: step.move != TURN and STOCK in step.move[:2])
        again = _("When the stock is empty, press it to take the waste back, for another pass through it.")
        limit = ngettext("You have {count} pass in all.", "You have {count} passes in all.", self.passes or 0)
        if self.passes == 1:
            yield point(_("You go through the stock only once."))
        else:
            yield point(again, limit if self.passes else _("You have as many passes as you like."))

    def tips(self, rules: Rules) -> Iterator[Message]:
        if self.draw > 1 and self.passes != 1:
            yield _("Each card that you play from the waste changes which cards the next pass shows.")
        elif self.passes == 1 and not self.waits:
            yield _("Turn the stock only when nothing better is left: you see each of its cards once.")

    def figures(self, position: Position) -> Iterator[Figure]:
        if (total := self.passes or 0) > 1 and position.redeals is not None:
            words = _("{number} of {total}", number=total - position.redeals, total=total)
            yield Figure("pass", pgettext("the number of the pass through the stock", "Pass"), words)


class DealRows(Stock):
    """Deals a card to each column, left to right, as far as it lasts."""

    move_words = _("Deal a row from the stock"), _("Dealt a row.")
    tip = _("Make every useful move before you deal, because the new cards bury the old.")

    no_spaces: bool = False  # not while a column is empty, if there are cards enough to fill them all

    def spots(self, rules: Rules) -> Iterable[Spot]:
        return [spot._replace(counts_in=rules.width) for spot in super().spots(rules)]

    def faults(self, position: Position, pile: Pile) -> Iterator[Message]:
        held, whole = len(position.stock), len(position.rules.sample_deal.stock)
        if held and (held > whole or (whole - held) % len(position.columns)):
            yield _("Dealing whole rows cannot leave a stock of {number}.", number=held)

    def why_not_turn(self, position: Position) -> Message | None:
        columns = position.columns
        if not position.cards(STOCK):
            return IS_EMPTY
        if self.no_spaces and not all(columns) and sum(map(len, columns)) >= len(columns):
            space = position.rules.phrase(Pile(COLUMN, columns.index(())))
            return _("A row cannot be dealt while {pile} is empty. Move a card there first.", pile=space)
        return None

    def turn(self, draft: Draft) -> None:
        columns = draft.rules.piles_of[COLUMN]
        row = draft.lift(STOCK, len(columns))[::-1]
        for pile, card in zip(columns, row, strict=False):
            draft[pile] += (card,)
        draft.note(Happened.DEALT, STOCK, row)

    def is_disturbed(self, position: Position, source: Pile) -> bool:
        # The card may be needed to fill a space, or to carry away the card that is dealt onto it.
        columns = position.rules.columns
        carries = bool(columns and columns.links == ANY)
        return bool(position.cards(STOCK)) and (self.no_spaces or carries)

    def tells_columns_apart(self, position: Position) -> bool:
        return bool(position.cards(STOCK))

    def rows_dealt(self, position: Position) -> int:
        return -((len(position.stock) - len(position.rules.sample_deal.stock)) // len(position.columns))

    def points(self, rules: Rules) -> Iterator[Point]:
        yield point(
            WHAT_IT_IS,
            _("Pressing it deals one card onto each column, from the left, as far as its cards go."),
            self.no_spaces and _("It waits while a column is empty, if there are cards enough to fill all."),
            shown_by=turns,
        )
