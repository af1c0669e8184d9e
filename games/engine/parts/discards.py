"""Cards that leave the table for good, alone or in pairs."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from ..cards import ACE, Card, Cards
from ..layout import Area, Spot
from ..piles import COLUMN, HOME, Move, Pile
from ..position import Draft, Happened, Position, Rules
from ..words import Message, _, pgettext
from .fits import Fit
from .group import Home, Point, Wording, point


class _Discards(Home):
    """The order in which cards left is not kept, so they lie face down."""

    heading, in_a_sentence = _("Removed cards"), pgettext("pile in a sentence", "the removed cards")
    closed = _("A card that has been removed does not come back.")
    keeps_order = False

    def spots(self, rules: Rules) -> Iterable[Spot]:
        return [Spot(HOME, Area.HOMES, "h", shown=1)]

    def hidden(self, position: Position, pile: Pile) -> int:
        return len(position.cards(HOME))

    def fill(self, draft: Draft) -> None:
        draft[HOME] = ()
        draft[HOME] = tuple(sorted((Counter(draft.rules.deck) - Counter(chain(*draft.piles))).elements()))

    def take(self, draft: Draft, move: Move) -> None:
        cards = tuple(draft.lift(pile)[0] for pile in (move.source, move.target)[: move.size])
        draft[HOME] = tuple(sorted(draft[HOME] + cards))
        draft.note(Happened.WENT_HOME, HOME, cards)

    def wording(self, position: Position, move: Move) -> Wording:
        if move.size == 2:
            return _("Pair {card} with {onto}"), _("Paired {card} with {onto}.")
        return _("Remove {card}"), _("Removed {card}.")


class Outranked(_Discards):
    """A top card leaves when another is higher in its suit. Aces are high."""

    refusal = _("{card} cannot be removed: no column shows a higher card of its suit on top.")
    tip = _("Move aces to empty columns: an ace never leaves, so it buries whatever lies beneath it.")

    def moves_to(self, position: Position, source: Pile, run: Cards) -> Iterable[Move]:
        card, tops = run[-1], (cards[-1] for cards in position.columns if cards)
        is_beaten = any(top.suit == card.suit and (top > card or top.rank == ACE) for top in tops)
        return [Move(source, HOME)] if is_beaten and card.rank != ACE and source.kind is COLUMN else ()

    def faults(self, position: Position, pile: Pile) -> Iterable[Message]:
        return [_("{card} is missing.", card=ace.phrase) for ace in position.cards(HOME) if ace.rank == ACE]

    def points(self, rules: Rules) -> Iterator[Point]:
        yield point(
            _("The top card of a column can be removed when another top card is of its suit and higher."),
            _("The ace is the highest card."),
            shown_by=lambda step: step.move.goes_home,
        )


class Pairs(_Discards):
    """Two free cards leave together, by a move of size 2 between their piles, in either order."""

    pairs: Fit
    touching: bool = False  # in the pattern, corners too
    kings_alone: bool = False

    def touch(self, rules: Rules, first: Pile, second: Pile) -> bool:
        one, other = rules.spot_of[first], rules.spot_of[second]
        return not self.touching or (abs(one.x - other.x) <= 2 and abs(one.y - other.y) <= 1)

    def _leaves_alone(self, rules: Rules, card: Card) -> bool:
        return self.kings_alone and card.rank == rules.ranks

    def moves_to(self, position: Position, source: Pile, run: Cards) -> Iterable[Move]:
        rules = position.rules
        if self._leaves_alone(rules, run[-1]):
            return [Move(source, HOME)]
        partners, piles, index = self.pairs.table(rules.ranks)[run[-1]], position.piles, rules.index
        return [
            Move(source, other, 2)
            for other in rules.sources
            if (cards := piles[index[other]])
            and cards[-1] in partners
            and other != source
            and rules.group_of[other.kind].run(position, other)
            and self.touch(rules, source, other)
        ]

    def faults(self, position: Position, pile: Pile) -> Iterator[Message]:
        partners, gone = self.pairs.table(position.rules.ranks), position.cards(HOME)
        for card in gone:
            same = [each for each in gone if each.rank == card.rank]
            mates = sum(each in partners[card] for each in gone)
            is_odd = len(same) % 2 if card in partners[card] else len(same) > mates
            if is_odd and not self._leaves_alone(position.rules, card):
                words = _("A card is missing, since it has left without a partner: one of {cards}.")
                yield words.given(cards=", ".join(each.code for each in same))

    def preference(self, position: Position, move: Move) -> int | None:
        """A tap removes a card that leaves alone, and only picks any other."""
        return 0 if move.size == 1 else None

    def why_not_take(self, position: Position, move: Move, card: Card) -> Message:
        rules, other = position.rules, move.target
        if self._leaves_alone(rules, card):
            return _("A king leaves alone.")
        if move.size != 2 or other in (HOME, move.source) or not position.cards(other):
            return _("{card} leaves only in a pair.")
        return (
            rules.why_not_give(position, other, 1)
            or self.pairs.refusal(card, position.cards(other)[-1], rules.ranks, ACE)
            or _("{card} and {onto} do not touch.")
        )

    def points(self, rules: Rules) -> Iterator[Point]:
        yield point(
            _("Cards are removed in pairs."),
            *self.pairs.sentences,
            self.touching and _("The two must touch: side by side, one above the other, or at a corner."),
            shown_by=lambda step: step.move.size == 2,
        )
        if self.kings_alone:
            yield point(_("A king leaves alone."), shown_by=lambda step: step.move.goes_home)

    def tips(self, rules: Rules) -> Iterator[Message]:
        if self.touching:
            yield _("Before you remove a pair, see which cards will come to touch when the gaps close.")
        else:
            yield _("Look at the covered cards before you pair: one of them may need that very partner.")
