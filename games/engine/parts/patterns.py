"""Single cards that lie in a pattern of rows."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import takewhile

from ..cards import ACE, DECK, Card, Cards
from ..layout import Area, Spot
from ..piles import PLACE, TURN, Move, Pile
from ..position import Draft, Position, Rules
from ..words import Message, _, pgettext
from .group import TAP_POINTLESS, TURNING_UP, Group, Point, Wording, point

_FIRST, _DEAD = _("A gap at the left end takes any 2."), _("Nothing follows a king or another gap.")


class Pattern(Group):
    """A card is covered by those half a card to its left and right in the next row."""

    kind = PLACE
    heading = pgettext("the cards laid out in a pattern", "The table")

    rows: tuple[tuple[int, ...], ...]  # where each card of each row lies, in half widths of a card
    covered_down: bool = False  # a covered card lies face down

    @staticmethod
    def grid(rows: int, across: int) -> tuple[tuple[int, ...], ...]:
        return (tuple(range(0, 2 * across, 2)),) * rows

    @cached_property
    def pattern(self) -> tuple[Spot, ...]:
        points = [(x, y) for y, row in enumerate(self.rows) for x in row]
        at = {point: Pile(PLACE, slot) for slot, point in enumerate(points)}
        return tuple(self._spot(x, y, at) for x, y in at)

    def _spot(self, x: int, y: int, at: dict[tuple[int, int], Pile]) -> Spot:
        pile, where = at[x, y], {"row": y + 1, "number": self.rows[y].index(x) + 1}
        phrase = pgettext("pile in a sentence", "place {number} of row {row}", **where)
        words = _("Row {row}, place {number}", **where), phrase
        covers = tuple(at[x + n, y + 1] for n in (-1, 1) if (x + n, y + 1) in at)
        return Spot(pile, Area.PATTERN, f"p{pile.slot + 1}", words, x=x, y=y, covered_by=covers)

    def spots(self, rules: Rules) -> Iterable[Spot]:
        return self.pattern

    def hides_cards(self) -> bool:
        return self.covered_down

    def is_covered(self, table: Position | Draft, pile: Pile) -> bool:
        first = table.rules.slices[PLACE].start
        for cover in self.pattern[pile.slot].covered_by:  # noqa: SIM110, since every move asks this of every place
            if table.piles[first + cover.slot]:
                return True
        return False

    def deal(self, draft: Draft, cards: Iterator[Card]) -> None:
        for spot in self.pattern:
            draft[spot.pile] = (next(cards),)
            draft.face_down[draft.index[spot.pile]] = int(self.covered_down and bool(spot.covered_by))

    def faults(self, position: Position, pile: Pile) -> Iterator[Message]:
        is_covered, row = self.is_covered(position, pile), self.pattern[pile.slot].y + 1
        if len(position.cards(pile)) > 1:
            yield _("A place in row {row} holds more than one card.", row=row)
        if is_covered and not position.cards(pile):
            yield _("A card has gone from row {row}, though a card below still covers it.", row=row)
        if position.hidden(pile) > (is_covered and self.covered_down):
            yield _("A card in row {row} is face down, and cannot be.", row=row)
        if position.hidden(pile) < (is_covered and self.covered_down):
            yield _("A card in row {row} is face up, and cannot be.", row=row)

    def run(self, position: Position, pile: Pile) -> Cards:
        cards = position.cards(pile)
        return () if cards and self.is_covered(position, pile) else cards

    def settle(self, draft: Draft) -> None:
        for spot, down in zip(self.pattern, draft.face_down[draft.rules.slices[PLACE]], strict=True):
            if down and not self.is_covered(draft, spot.pile):
                draft.turn_up(spot.pile)

    def why_not_give(self, position: Position, pile: Pile, size: int) -> Message | None:
        if not self.is_covered(position, pile):
            return super().why_not_give(position, pile, size)
        if position.hidden(pile):
            return _("That card is covered. Clear the cards that lie on it first.")
        return _("{card} is covered. Clear the cards that lie on it first.")

    def points(self, rules: Rules) -> Iterator[Point]:
        sizes = [str(len(row)) for row in self.rows]
        rows = _("The deal lays out rows of {numbers} cards.", numbers=", ".join(sizes))
        grid = _("The deal lays out {rows} rows of {across} cards.", rows=len(sizes), across=sizes[0])
        facing = _("Covered cards lie face down.") if self.covered_down else _("All of them are face up.")
        yield point(rows if len(set(sizes)) > 1 else grid, facing)
        if any(spot.covered_by for spot in self.pattern):
            yield point(_("A card can be played only when no card lies on it."))
        if self.covered_down:
            yield TURNING_UP

    def tips(self, rules: Rules) -> Iterator[Message]:
        if any(spot.covered_by for spot in self.pattern):
            yield _("Prefer the card that uncovers more, so that you have more to choose from.")


class GapRows(Pattern):
    """Rows from which the aces are taken. A gap takes the card that follows its left neighbour in suit."""

    def deal(self, draft: Draft, cards: Iterator[Card]) -> None:
        for spot in self.pattern:
            card = next(cards)
            draft[spot.pile] = (card,) * (card.rank != ACE)

    def spots(self, rules: Rules) -> Iterable[Spot]:
        return (spot._replace(mark=str(spot.y + 1) * (not spot.x), shows_wants=True) for spot in self.pattern)

    def in_rows(self, table: Position | Draft) -> list[list[Cards]]:
        places = iter(table.piles[table.rules.slices[PLACE]])
        return [[next(places) for _x in row] for row in self.rows]

    def in_order(self, table: Position | Draft) -> list[int]:
        """How many cards of each row run up in suit from a 2 at its left end."""

        def count(row: list[Cards]) -> int:
            wanted = DECK[row[0][0].suit + 4 :: 4] if row[0] else ()
            return len(list(takewhile(lambda pair: pair[0] == (pair[1],), zip(row, wanted, strict=False))))

        return list(map(count, self.in_rows(table)))

    def is_target(self) -> bool:
        return True

    def wants(self, position: Position, pile: Pile) -> Cards:
        if position.cards(pile):
            return ()
        if not self.pattern[pile.slot].x:
            return DECK[4:8]
        left = position.cards(Pile(PLACE, pile.slot - 1))
        return (DECK[left[0] + 4],) if left and left[0].rank < position.rules.ranks else ()

    def moves_to(self, position: Position, source: Pile, run: Cards) -> Iterable[Move]:
        places, card = position.of(PLACE), run[-1]
        firsts = range(0, len(places), len(self.rows[0]))
        slots = [places.index((card - 4,)) + 1] if (card - 4,) in places else firsts
        gaps = (Pile(PLACE, slot) for slot in slots if places[slot : slot + 1] == ((),))
        return [Move(source, gap) for gap in gaps if card in self.wants(position, gap)]

    def preference(self, position: Position, move: Move) -> int | None:
        return 0 if self.pattern[move.source.slot].x else TAP_POINTLESS

    def why_not_take(self, position: Position, move: Move, card: Card) -> Message:
        if position.cards(move.target):
            return _("{card} can move only to a gap.")
        if len(wanted := self.wants(position, move.target)) == 1:
            return _("That gap takes only {card}.", card=wanted[0].phrase)
        return _FIRST if wanted else _DEAD

    def wording(self, position: Position, move: Move) -> Wording:
        row = self.pattern[move.target.slot].y + 1
        return _("Move {card} to the gap in row {row}", row=row), _("Moved {card} to row {row}.", row=row)

    def points(self, rules: Rules) -> Iterator[Point]:
        firsts = {spot.pile for spot in self.pattern if not spot.x}
        yield from super().points(rules)
        yield point(_("The aces are then taken away, which leaves gaps. A card can move only to a gap."))
        follows = _("A gap takes the card that follows its left neighbour in suit, such as an 8 after a 7.")
        yield point(follows, _DEAD, shown_by=lambda step: step.move.target not in {*firsts, TURN.target})
        yield point(_FIRST, shown_by=lambda step: step.move.target in firsts)

    def tips(self, rules: Rules) -> Iterator[Message]:
        yield _("Before you move a card, look at the gap that it leaves: behind a king, it is of no use.")
        yield _("Work backwards from a card that you need, to find the moves that would open its place.")
