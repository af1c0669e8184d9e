"""Columns: piles that are spread out, and usually built on."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from ..cards import ACE, Card, Cards
from ..layout import Area, Figure, Spot
from ..piles import CELL, COLUMN, COLUMN_NAMES, WASTE, Move, Pile
from ..position import Draft, Position, Rules, Step
from ..words import Message, _, ngettext, pgettext, together
from .fits import ANY, DOWN, NEVER, Fit
from .giving import ONE, Gives
from .group import TAP_POINTLESS, TAP_SPACE, TURNING_UP, Group, Point, Wording, point
from .spaces import ANY_CARD, KING, NOTHING, Space

_FROM_WASTE = _("A card in a column can go only home. Only a newly turned card can go to a column.")


def dealt_in_rows(cards: Iterator[Card], depths: Sequence[int]) -> list[Cards]:
    """Row by row, left to right, passing over the columns that are full."""
    columns: list[Cards] = [() for _depth in depths]
    for row in range(max(depths, default=0)):
        for slot, depth in enumerate(depths):
            if row < depth:
                columns[slot] += (next(cards),)
    return columns


class Columns(Group):
    kind = COLUMN
    heading = _("Columns")

    depths: tuple[int, ...]  # the cards dealt to each
    face_down: tuple[int, ...] = ()  # how many of them, in the first columns
    top_up: bool = False  # all but the top card of each are face down
    builds: Fit = DOWN
    gives: Gives = ONE
    space: Space = ANY_CARD
    kings_sink: bool = False  # to the bottom of their column, once dealt
    waste_only: bool = False  # they take no card but the waste's

    @cached_property
    def piles(self) -> tuple[Pile, ...]:
        return tuple(Pile(COLUMN, slot) for slot in range(len(self.depths)))

    @cached_property
    def dealt_down(self) -> tuple[int, ...]:
        if self.top_up:
            return tuple(max(depth - 1, 0) for depth in self.depths)
        return (*self.face_down, *[0] * (len(self.depths) - len(self.face_down)))

    @cached_property
    def links(self) -> Fit:
        """What a card and the one beneath it pass if they move together."""
        return self.gives.links(self.builds)

    def spots(self, rules: Rules) -> Iterator[Spot]:
        words = _("Column {number}"), pgettext("pile in a sentence", "column {number}")
        for pile in self.piles:
            name = str(pile.slot + 1) if rules.numbers_piles else COLUMN_NAMES[pile.slot]
            yield Spot(pile, Area.COLUMNS, name, words, mark=str(pile.slot + 1))

    def hides_cards(self) -> bool:
        return any(self.dealt_down)

    def deal(self, draft: Draft, cards: Iterator[Card]) -> None:
        for pile, column in zip(self.piles, dealt_in_rows(cards, self.depths), strict=True):
            is_above = (lambda card: card.rank < draft.rules.ranks) if self.kings_sink else bool
            draft[pile] = tuple(sorted(column, key=is_above))
            draft.face_down[draft.index[pile]] = self.dealt_down[pile.slot]

    def faults(self, position: Position, pile: Pile) -> Iterator[Message]:
        if position.hidden(pile) and not self.hides_cards():
            yield _("{game} has no face-down cards in its columns.")
        if not 0 <= position.hidden(pile) < max(len(position.cards(pile)), 1):
            yield _("The top card of {pile} must be face up.")

    def could_be_reached(self, position: Position) -> bool:
        """Whether each card beyond the depth of the deal could have been played or dealt to where it lies."""
        builds = self.builds.table(position.rules.ranks, position.base)
        rows = position.rules.stock.rows_dealt(position) if position.rules.stock else 0
        for pile, depth, down in zip(self.piles, self.depths, self.dealt_down, strict=True):
            later = pairwise(position.cards(pile)[max(depth - 1, 0) :])
            breaks = sum(card not in builds[onto] for onto, card in later)
            if position.hidden(pile) > down or (breaks > rows and self.links != ANY):
                return False
        return True

    def is_target(self) -> bool:
        return self.builds != NEVER or self.space is not NOTHING

    def run(self, position: Position, pile: Pile) -> Cards:
        index = position.rules.index[pile]
        cards, floor = position.piles[index], position.face_down[index]
        links, start = self.links.table(position.rules.ranks, position.base), len(cards) - 1
        while start > floor and cards[start] in links[cards[start - 1]]:
            start -= 1
        return cards[start:]

    def limit(self, position: Position, *, into_space: bool = False) -> int | None:
        """How many cards can move at once; None for any number."""
        if not self.gives.is_limited:
            return None
        spaces = max(position.columns.count(()) - into_space, 0) if self.space is ANY_CARD else 0
        return (position.of(CELL).count(()) + 1) << spaces

    def fitting(self, position: Position, column: Cards) -> frozenset[Card]:
        """The cards that can go on a column."""
        ranks, base = position.rules.ranks, position.base
        return self.builds.table(ranks, base)[column[-1]] if column else self.space.takes(ranks, base)

    def moves_to(self, position: Position, source: Pile, run: Cards) -> Iterable[Move]:
        if self.waste_only and source != WASTE:
            return ()
        ranks, moves = position.rules.ranks, []
        builds = self.builds.table(ranks, position.base)
        for target, column in zip(self.piles, position.columns, strict=True):
            fitting = builds[column[-1]] if column else self.space.takes(ranks, position.base)
            if not fitting.isdisjoint(run) and target != source:
                most = len(run) > 1 and self.limit(position, into_space=not column)
                for size in range(1, min(most or len(run), len(run)) + 1):
                    if run[-size] in fitting:
                        moves.append(Move(source, target, size))
        return moves

    def preference(self, position: Position, move: Move) -> int | None:
        """Onto the longest run that the cards would join; then onto any card; then into a space."""
        source, target, size = move
        cards = position.cards(source)
        if not position.cards(target):
            return TAP_POINTLESS if source.kind is COLUMN and size == len(cards) else TAP_SPACE
        if not self.splits_runs:
            return 1
        onto = self.run(position, target)
        joins = cards[-size] in self.links.table(position.rules.ranks, position.base)[onto[-1]]
        return -len(onto) if joins else len(onto)

    @cached_property
    def splits_runs(self) -> bool:
        """Whether cards can lie in order and yet not move together."""
        return self.gives.in_order and self.links != self.builds

    def tidied(self, position: Position) -> Sequence[tuple[Cards, int]] | None:
        rules = position.rules
        if rules.stock and rules.stock.tells_columns_apart(position):
            return None
        return sorted(zip(position.columns, position.face_down[rules.slices[COLUMN]], strict=True))

    def why_not_give(self, position: Position, pile: Pile, size: int) -> Message | None:
        if not 1 < size <= len(position.face_up(pile)):
            return super().why_not_give(position, pile, size)
        return self.gives.refusal if size > len(self.run(position, pile)) else None

    def why_not_take(self, position: Position, move: Move, card: Card) -> Message:
        rules, held = position.rules, position.cards(move.target)
        if self.waste_only and move.source != WASTE:
            return _FROM_WASTE
        if card not in self.fitting(position, held):
            if held and position.base == held[-1].rank != ACE:
                return _("Nothing goes on {onto}: it is of the base rank.")
            refusal = held and self.builds.refusal(card, held[-1], rules.ranks, position.base)
            return refusal or self.space.sentence(rules.has_base)
        limit = self.limit(position, into_space=not held) or 0
        words = [ngettext("Only {count} card can move now.", "Only {count} cards can move now.", limit)]
        if cells := position.of(CELL):
            words.append(_("Free cells: {number}.", number=cells.count(())))
        if self.space is ANY_CARD:
            spaces = position.columns.count(()) - (not held)
            words.append(_("Empty columns to move through: {number}.", number=spaces))
        return together(words)

    def points(self, rules: Rules) -> Iterator[Point]:
        count = ngettext("There is {count} column.", "There are {count} columns.", len(self.depths))
        top = _("The cards of a column overlap, and its top card is the one that is wholly in view.")
        yield point(count, *(self._as_dealt() if any(self.depths) else [_("They start empty.")]), top)
        if self.waste_only:
            words = _FROM_WASTE, _("It may go on any card.")
            yield point(*words, shown_by=lambda step: step.move.target.kind is COLUMN)
        elif self.builds == NEVER:
            yield point(_("No card is moved onto another in a column."))
        else:
            any_suit = all(len(cards) % 4 == 0 for cards in rules.builds) and _("Its suit does not matter.")
            yield point(*self.builds.sentences, any_suit, shown_by=_builds)
            if rules.has_base:
                yield point(_("A king goes on an ace, but nothing goes on a card of the base rank."))
        yield self._moving(has_cells=bool(rules.piles_of[CELL]))
        if self.hides_cards():
            yield TURNING_UP
        if self.is_target() and not (rules.reserve and rules.reserve.refills):
            yield point(self.space.sentence(rules.has_base))

    def _moving(self, has_cells: bool) -> Point:
        doubles = self.space is ANY_CARD
        if not self.gives.is_limited or not (has_cells or doubles):
            is_single = self.links == NEVER or self.gives.is_limited
            return point(self.gives.sentence, shown_by=None if is_single else _moves_several)
        return point(
            self.gives.sentence,
            _("Cards that lie in that order are a run. To save time, a run moves at once if there is room."),
            has_cells and _("There is room for one card, and one more for each empty cell."),
            not has_cells and _("There is always room for one card."),
            doubles and _("Each empty column doubles the room, unless the run is going there."),
            shown_by=_moves_several,
        )

    def _as_dealt(self) -> Iterator[Message]:
        first, last, listed = self.depths[0], self.depths[-1], ", ".join(map(str, self.depths))
        if set(self.depths[:-1]) - {first}:
            yield _("From the left, they are dealt {numbers} cards.", numbers=listed)
        elif last != first:
            yield _("Each is dealt {first} cards, but the last gets {last}.", first=first, last=last)
        else:
            yield ngettext("Each is dealt {count} card.", "Each is dealt {count} cards.", first)
        if self.top_up:
            yield _("All but one in each lie face down.")
        elif self.face_down:
            yield _("Of those, {numbers} lie face down.", numbers=", ".join(map(str, self.dealt_down)))
        else:
            yield _("All of them are face up.")
        if self.kings_sink:
            yield _("Then each king is put beneath the other cards of its column.")

    def tips(self, rules: Rules) -> Iterator[Message]:
        if self.hides_cards():
            yield _("Turn up face-down cards first, starting with the column that hides the most.")
        if self.splits_runs and rules.suits > 1:
            yield _("Build in suit where you can: mixed suits cannot move together.")
        if self.waste_only:
            yield _("Keep one column for kings, and lay the others so that the soonest needed is on top.")
        elif self.space is ANY_CARD and not (rules.reserve and rules.reserve.refills):
            yield _("Work to empty a column. It is the most room that you can make.")
        elif self.space is KING and not rules.has_base:
            yield _("An empty column helps only if you have a king to put there.")
        elif self.space is NOTHING and self.builds != NEVER:
            yield _("Keep the last card of a column until it can go home: nothing can take its place.")
        elif self.builds == NEVER:
            yield _("Take from the longest columns first, so that you keep a choice of cards to the end.")

    def figures(self, position: Position) -> Iterator[Figure]:
        if self.gives.is_limited and (self.space is ANY_CARD or position.of(CELL)):
            # Empty columns soon double the limit past the length of any run.
            longest = min(self.limit(position) or 0, position.rules.ranks)
            yield Figure("run-limit", _("Can move at once"), longest)

    def wording(self, position: Position, move: Move) -> Wording:
        if move.size > 1 and position.cards(move.target):
            advice = _("Move {card}, with all on it, onto {onto} in {pile}")
            return advice, _("Moved {card}, with all on it, onto {onto} in {pile}.")
        if move.size > 1:
            return _("Move {card}, with all on it, to {pile}"), _("Moved {card}, with all on it, to {pile}.")
        if position.cards(move.target):
            return _("Move {card} onto {onto} in {pile}"), _("Moved {card} onto {onto} in {pile}.")
        return _("Move {card} to {pile}"), _("Moved {card} to {pile}.")


def _builds(step: Step) -> bool:
    return step.move.target.kind is COLUMN and bool(step.before.cards(step.move.target))


def _moves_several(step: Step) -> bool:
    return step.move.size > 1
