"""Piles that hold cards beside the table: cells, a reserve and the waste."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from ..cards import Card, Cards
from ..layout import Area, Spot
from ..piles import CELL, CELL_NAMES, COLUMN, RESERVE, STOCK, TURN, WASTE, Kind, Move, Pile
from ..position import Draft, Happened, Position
from ..text import codes, places_text
from ..words import Message, _, ngettext, pgettext
from .fits import NEVER, Fit
from .group import TAP_CELL, TAP_POINTLESS, Group, Point, Wording, point, top_only

if TYPE_CHECKING:
    from ..rules import Rules


class Cells(Group):
    kind = CELL
    heading = _("Free cells")

    cells: int = 4
    filled: int = 0  # by the deal

    def places(self, rules: Rules) -> tuple[Pile, ...]:
        return tuple(Pile(CELL, slot) for slot in range(self.cells))

    def spots(self, rules: Rules) -> Iterable[Spot]:
        return (
            Spot(pile, Area.HOLDING, mark=CELL_NAMES[pile.slot], parks=True) for pile in self.places(rules)
        )

    def name(self, rules: Rules, pile: Pile) -> str:
        return CELL_NAMES[pile.slot]

    def label(self, pile: Pile) -> Message:
        return _("Cell {letter}", letter=CELL_NAMES[pile.slot])

    def phrase(self, pile: Pile) -> Message:
        return pgettext("pile in a sentence", "cell {letter}", letter=CELL_NAMES[pile.slot])

    def deal(self, draft: Draft, cards: Iterator[Card]) -> None:
        for pile in self.places(draft.rules)[: self.filled]:
            draft[pile] = (next(cards),)

    def faults(self, position: Position, pile: Pile) -> Iterator[Message]:
        if len(position.cards(pile)) > 1 or position.hidden(pile):
            yield _("A cell holds one card, face up.")

    def is_target(self) -> bool:
        return True

    def moves_to(self, position: Position, source: Pile, run: Cards) -> Iterable[Move]:
        cells = zip(position.rules.piles_of[CELL], position.of(CELL), strict=True)
        return [Move(source, pile) for pile, held in cells if not held]

    def preference(self, position: Position, move: Move) -> int | None:
        return TAP_POINTLESS if move.source.kind is CELL else TAP_CELL

    def tidied(self, position: Position) -> Sequence[tuple[Cards, int]]:
        return [(cards, 0) for cards in sorted(position.of(CELL))]

    def why_not_take(self, position: Position, move: Move, card: Card) -> Message:
        return _("{pile} already holds {onto}.")

    def points(self, rules: Rules) -> Iterator[Point]:
        count = ngettext("There is {count} free cell.", "There are {count} free cells.", self.cells)
        use = _("A cell holds any one card, which lets you reach the cards beneath.")
        filled = self.filled > 0 and ngettext(
            "The deal fills {count}.", "The deal fills {count}.", self.filled
        )
        leaving = _("A card in a cell can be played at any time, and the cell is then free again.")
        if self.cells:
            yield point(count, use, filled, shown_by=lambda step: step.move.target.kind is CELL)
            yield point(leaving, shown_by=lambda step: step.move.source.kind is CELL)

    def tips(self, rules: Rules) -> Iterator[Message]:
        if self.cells:
            yield _("Keep cells free: the more are free, the more you can move.")

    def wording(self, position: Position, move: Move) -> Wording:
        return _("Move {card} to a free cell"), _("Moved {card} to {pile}.")

    def board_lines(self, position: Position) -> Iterator[str]:
        if any(position.of(CELL)):
            yield f"Freecells: {places_text(position, self.places(position.rules))}"


class Reserve(Group):
    """Cards that wait to be played. Nothing is ever put into it."""

    kind = RESERVE
    heading = pgettext("pile", "Reserve")

    reserve: int  # how many cards
    is_stacked: bool = False  # in one pile with only its top card face up; otherwise every card is free
    refills: bool = False  # its top card fills an empty column at once

    def places(self, rules: Rules) -> tuple[Pile, ...]:
        return tuple(Pile(RESERVE, slot) for slot in range(1 if self.is_stacked else self.reserve))

    def spots(self, rules: Rules) -> Iterable[Spot]:
        if self.is_stacked:
            return [Spot(Pile(RESERVE), Area.HOLDING, 2, counts_in=1)]
        return (Spot(pile, Area.HOLDING, mark=self.name(rules, pile)) for pile in self.places(rules))

    def name(self, rules: Rules, pile: Pile) -> str:
        return "r" if self.is_stacked else f"r{pile.slot + 1}"

    def label(self, pile: Pile) -> Message:
        return self.heading if self.is_stacked else _("Reserve {number}", number=pile.slot + 1)

    def phrase(self, pile: Pile) -> Message:
        place = pgettext("pile in a sentence", "place {number} of the reserve", number=pile.slot + 1)
        return pgettext("pile in a sentence", "the reserve") if self.is_stacked else place

    def hides_cards(self) -> bool:
        return self.is_stacked

    def deal(self, draft: Draft, cards: Iterator[Card]) -> None:
        for pile in self.places(draft.rules):
            draft[pile] = tuple(islice(cards, self.reserve if self.is_stacked else 1))
            draft.face_down[draft.index[pile]] = len(draft[pile]) - 1

    def faults(self, position: Position, pile: Pile) -> Iterator[Message]:
        if (held := len(position.cards(pile))) > (self.reserve if self.is_stacked else 1):
            yield _("The reserve holds too many cards.")
        if position.hidden(pile) != max(held - 1, 0):
            yield _("Of the cards in {pile}, the top one is face up, and no other.")
        if self.refills and held and not all(position.columns):
            yield _("A column is empty, though the reserve would have filled it.")

    def settle(self, draft: Draft) -> None:
        for column in draft.rules.piles_of[COLUMN] if self.refills else ():
            if not draft[column] and (left := list(filter(draft.__getitem__, self.places(draft.rules)))):
                draft.note(Happened.REFILLED, column, draft[left[-1]][-1:])
                draft[column] = draft.lift(left[-1])

    def why_not_take(self, position: Position, move: Move, card: Card) -> Message:
        return _("No card goes into the reserve.")

    def points(self, rules: Rules) -> Iterator[Point]:
        yield point(
            ngettext("The reserve is {count} card.", "The reserve is {count} cards.", self.reserve),
            _("Only its top card can be played.") if self.is_stacked else _("Any of them can be played."),
            _("No card goes into the reserve."),
            shown_by=lambda step: step.move.source.kind is RESERVE,
        )
        if self.refills:
            words = _("The reserve fills an empty column at once. When it is used up, any card can go there.")
            yield point(words, shown_by=lambda step: step.did(Happened.REFILLED))

    def tips(self, rules: Rules) -> Iterator[Message]:
        if self.is_stacked:
            yield _("Play from the reserve whenever you can: every card of it must come out.")
        else:
            yield _("Leave a card in the reserve until you need it: there it blocks nothing.")

    def board_lines(self, position: Position) -> Iterator[str]:
        gap = "" if self.is_stacked else "-"
        yield f"Reserve: {places_text(position, self.places(position.rules), gap)}"


class Waste(Group):
    """Where the stock turns its cards. Either its top card is played, or cards are played onto it."""

    kind = Kind.WASTE
    heading, in_a_sentence = pgettext("pile", "Waste"), pgettext("pile in a sentence", "the waste")

    takes: Fit = NEVER  # if it takes cards, the deal turns the first

    def spots(self, rules: Rules) -> Iterable[Spot]:
        return [Spot(WASTE, Area.HOLDING, 3, is_fanned=rules.draw > 1)]

    def deal(self, draft: Draft, cards: Iterator[Card]) -> None:
        draft[WASTE] = tuple(islice(cards, self.is_target()))

    def faults(self, position: Position, pile: Pile) -> Iterator[Message]:
        if self.is_target() and not position.waste:
            yield _("The waste of {game} always holds a card.")

    def is_source(self) -> bool:
        return not self.is_target()

    def is_target(self) -> bool:
        return self.takes != NEVER

    def moves_to(self, position: Position, source: Pile, run: Cards) -> Iterable[Move]:
        fitting = self.takes.table(position.rules.ranks, position.base)[position.cards(WASTE)[-1]]
        return [Move(source, WASTE)] if run[-1] in fitting and source != STOCK else []

    def tidied(self, position: Position) -> Sequence[tuple[Cards, int]] | None:
        return top_only(position, WASTE) if position.redeals == 0 and self.is_target() else None

    def why_not_give(self, position: Position, pile: Pile, size: int) -> Message | None:
        stays = _("A card that is on the waste stays there.")
        return stays if self.is_target() else super().why_not_give(position, pile, size)

    def why_not_take(self, position: Position, move: Move, card: Card) -> Message:
        onto = self.is_target() and position.waste[-1]
        refusal = onto and self.takes.refusal(card, onto, position.rules.ranks, position.base)
        return refusal or _("Cards come to the waste only from the stock.")

    def points(self, rules: Rules) -> Iterator[Point]:
        words = [_("The top card of the waste can be played, which uncovers the one beneath.")]
        if self.is_target():
            onto = _("Cards from the table are played onto the waste. The deal turns its first card.")
            words = [onto, *self.takes.sentences]
        yield point(*words, shown_by=lambda step: step.move != TURN and WASTE in step.move[:2])

    def tips(self, rules: Rules) -> Iterator[Message]:
        if self.is_target():
            yield _("Where two cards fit, take the one that lets you play more cards in a row.")

    def board_lines(self, position: Position) -> Iterator[str]:
        yield f"Waste: {codes(position.waste)}"
        if position.redeals is not None:
            yield f"Passes: {position.redeals + 1}"
