"""Piles that hold cards beside the table: cells, a reserve and the waste."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ..cards import Card, Cards
from ..layout import Area, Spot
from ..piles import CELL, CELL_NAMES, COLUMN, RESERVE, STOCK, TURN, WASTE, Kind, Move, Pile
from ..position import Draft, Happened, Position, Rules
from ..text import codes, places_text
from ..words import Message, _, ngettext, pgettext
from .fits import NEVER, Fit
from .group import TAP_CELL, TAP_POINTLESS, Group, Point, point, top_only


class Cells(Group):
    kind = CELL
    heading = _("Free cells")
    refusal = _("{pile} already holds {onto}.")
    move_words = _("Move {card} to a free cell"), _("Moved {card} to {pile}.")

    cells: int = 4
    filled: int = 0  # by the deal

    def spots(self, rules: Rules) -> Iterator[Spot]:
        for slot, letter in enumerate(CELL_NAMES[: self.cells]):
            phrase = pgettext("pile in a sentence", "cell {letter}", letter=letter)
            words = _("Cell {letter}", letter=letter), phrase
            yield Spot(Pile(CELL, slot), Area.HOLDING, letter, words, mark=letter, parks=True)

    def deal(self, draft: Draft, cards: Iterator[Card]) -> None:
        for pile in draft.rules.piles_of[CELL][: self.filled]:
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

    def points(self, rules: Rules) -> Iterator[Point]:
        count = ngettext("There is {count} free cell.", "There are {count} free cells.", self.cells)
        use = _("A cell holds any one card, which lets you reach the cards beneath.")
        filled = ngettext("The deal fills {count}.", "The deal fills {count}.", self.filled)
        leaving = _("A card in a cell can be played at any time, and the cell is then free again.")
        if self.cells:
            words = count, use, self.filled > 0 and filled
            yield point(*words, shown_by=lambda step: step.move.target.kind is CELL)
            yield point(leaving, shown_by=lambda step: step.move.source.kind is CELL)

    def tips(self, rules: Rules) -> Iterator[Message]:
        if self.cells:
            yield _("Keep cells free: the more are free, the more you can move.")

    def board_lines(self, position: Position) -> Iterator[str]:
        if any(position.of(CELL)):
            yield f"Freecells: {places_text(position, position.rules.piles_of[CELL])}"


class Reserve(Group):
    """Cards that wait to be played. Nothing is ever put into it."""

    kind = RESERVE
    heading, in_a_sentence = pgettext("pile", "Reserve"), pgettext("pile in a sentence", "the reserve")
    refusal = _("No card goes into the reserve.")

    reserve: int  # how many cards
    is_stacked: bool = False  # in one pile with only its top card face up; otherwise every card is free
    refills: bool = False  # its top card fills an empty column at once

    def spots(self, rules: Rules) -> Iterable[Spot]:
        if self.is_stacked:
            return [Spot(Pile(RESERVE), Area.HOLDING, "r", shown=2, counts_in=1)]
        words = _("Reserve {number}"), pgettext("pile in a sentence", "place {number} of the reserve")
        names = enumerate(f"r{slot + 1}" for slot in range(self.reserve))
        return (Spot(Pile(RESERVE, slot), Area.HOLDING, name, words, mark=name) for slot, name in names)

    def hides_cards(self) -> bool:
        return self.is_stacked

    def deal(self, draft: Draft, cards: Iterator[Card]) -> None:
        for pile in draft.rules.piles_of[RESERVE]:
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
        piles = draft.rules.piles_of
        for column in piles[COLUMN] if self.refills else ():
            if not draft[column] and (left := [pile for pile in piles[RESERVE] if draft[pile]]):
                draft.note(Happened.REFILLED, column, draft[left[-1]][-1:])
                draft[column] = draft.lift(left[-1])

    def points(self, rules: Rules) -> Iterator[Point]:
        yield point(
            ngettext("The reserve is {count} card.", "The reserve is {count} cards.", self.reserve),
            _("Only its top card can be played.") if self.is_stacked else _("Any of them can be played."),
            self.refusal,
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
        yield f"Reserve: {places_text(position, position.rules.piles_of[RESERVE], gap)}"


class Waste(Group):
    """Where the stock turns its cards. Either its top card is played, or cards are played onto it."""

    kind = Kind.WASTE
    heading, in_a_sentence = pgettext("pile", "Waste"), pgettext("pile in a sentence", "the waste")
    closed = _("A card that is on the waste stays there.")

    takes: Fit = NEVER  # if it takes cards, the deal turns the first

    def spots(self, rules: Rules) -> Iterable[Spot]:
        return [Spot(WASTE, Area.HOLDING, "w", shown=3, is_fanned=rules.draw > 1)]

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
