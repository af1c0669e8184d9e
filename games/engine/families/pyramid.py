"""Pyramid: two free cards whose ranks add to 13 leave together, and a king leaves alone."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from .. import refusals, wording
from ..cards import DECK, KING, RANK_WORDS, Card
from ..layout import Area, Layout, Spot
from ..options import counted
from ..piles import HOME, PLACES, STOCK, TURN, WASTE, Kind, Move, Pile
from ..refusals import IllegalMove, refusal
from ..rules import Position, replaced
from ..validation import InvalidPosition
from ..wording import Action
from .patterns import Covered, PatternRules


@refusal
class NotThirteen(IllegalMove):
    cards: tuple[Card, Card]

    def reason(self) -> str:
        first, second = self.cards
        return f"The {first.name} and the {second.name} add up to {first.rank + second.rank}, not 13."


@refusal
class NeedsPartner(IllegalMove):
    card: Card

    def reason(self) -> str:
        if self.card.rank == KING:
            return "A king leaves alone."
        return f"The {self.card.name} leaves only with a free {RANK_WORDS[KING - self.card.rank - 1]}."


@refusal
class StaysGone(IllegalMove):
    def reason(self) -> str:
        return "A card that has been removed does not come back."


@dataclass(frozen=True, kw_only=True)
class PyramidRules(PatternRules):
    """A pair is a move of size 2 between its piles, in either order. A king moves HOME."""

    rows = tuple(tuple(range(6 - y, 7 + y, 2)) for y in range(7))

    @cached_property
    def layout(self) -> Layout:
        spots = (
            Spot(STOCK, Area.HOLDING, 2, plays_to=WASTE, counts_in=1),
            Spot(WASTE, Area.HOLDING, 3),
            Spot(HOME, Area.HOMES, 1),
            *self.pattern,
        )
        return Layout(spots, one_tap=True, pairs_go_to=HOME, names_cards=True)

    @cached_property
    def top_piles(self) -> tuple[Pile, ...]:
        return (*PLACES, WASTE, STOCK)

    def hidden_in(self, position: Position, pile: Pile) -> int:
        if pile == HOME:
            # The order in which cards left is not kept, so they lie face down.
            return 52 - len(PLACES) + position.spaces - len(position.stock) - len(position.waste)
        return max(len(position.stock) - 1, 0) if pile == STOCK else 0

    def cards_at_home(self, position: Position, pile: Pile) -> tuple[Card, ...]:
        return tuple(sorted(set(DECK).difference(*position.columns, position.stock, position.waste)))

    def check_columns(self, position: Position) -> None:
        super().check_columns(position)
        in_play = [*chain(*position.columns), *position.stock, *position.waste]
        if len(in_play) > len(set(in_play)):
            return  # the check of the whole deck names the doubled card
        gone = self.cards_at_home(position, HOME)
        ranks = Counter(card.rank for card in gone)
        if odd := [
            card.name for card in gone if card.rank < KING and ranks[card.rank] > ranks[KING - card.rank]
        ]:
            raise InvalidPosition(f"The {' or the '.join(odd[:4])} is missing: no partner has gone with it.")

    def moves_from(self, position: Position, source: Pile) -> Iterator[Move]:
        for card in self.movable_run(position, source):
            if card.rank == KING:
                yield Move(source, HOME)
                continue
            for other in self.top_piles:
                cards = position.cards(other)
                if cards and cards[-1].rank + card.rank == KING and not self.is_covered(position, other):
                    yield Move(source, other, 2)
        if source == STOCK and self.can_turn(position):
            yield TURN

    def legal_moves(self, position: Position) -> list[Move]:
        """Each pair is listed once."""
        order = self.top_piles.index
        moves = (move for source in self.top_piles for move in self.moves_from(position, source))
        return [move for move in moves if move.size == 1 or order(move.source) < order(move.target)]

    def move_between(self, position: Position, source: Pile, target: Pile, size: int) -> Move:
        if target.kind is Kind.FOUNDATION:
            return Move(source, HOME)
        pair = Move(source, target, 2)
        return TURN if pair[:2] == TURN[:2] and pair not in self.moves_from(position, STOCK) else pair

    def apply(self, position: Position, move: Move) -> Position:
        if move == TURN:
            return super().apply(position, move)
        columns, stock, waste = position.columns, position.stock, position.waste
        for pile in (move.source, move.target):
            if pile.kind is Kind.PLACE:
                columns = replaced(columns, pile.slot, ())
            stock, waste = stock[1:] if pile == STOCK else stock, waste[:-1] if pile == WASTE else waste
        return position._replace(columns=columns, stock=stock, waste=waste)

    def refusal(self, position: Position, move: Move) -> IllegalMove:
        source, target, size = move
        if move == TURN:
            return refusals.StockSpent(bool(position.waste))
        if source == HOME:
            return StaysGone()
        cards: list[Card] = []
        for pile in (source,) if target in (HOME, source) or size != 2 else (source, target):
            if not (held := position.cards(pile)):
                return NeedsPartner(cards[0]) if cards else refusals.TooFewCards(pile, 0)
            if self.is_covered(position, pile):
                return Covered(held[-1])
            cards.append(held[-1])
        return NotThirteen((cards[0], cards[1])) if len(cards) == 2 else NeedsPartner(cards[0])

    def preference(self, position: Position, move: Move) -> int | None:
        """A tap removes a king, and only picks any other card."""
        return 0 if move.target == HOME else None

    def action(self, position: Position, move: Move) -> Action:
        if move == TURN and position.stock:
            return Action(wording.TURN_OVER, "the stock", f"the {position.stock[0].name} onto the waste")
        if move == TURN:
            return super().action(position, move)
        card = position.cards(move.source)[-1]
        if move.target == HOME:
            return Action(wording.REMOVE, f"the {card.name}")
        return Action(wording.PAIR, f"the {card.name} with the {position.cards(move.target)[-1].name}")

    def notes(self) -> list[str]:
        passes = counted(self.passes, "pass", "passes") if self.passes else "as many passes as you like"
        return [
            "Win by clearing the 28 cards of the pyramid.",
            "Remove two free cards whose ranks add up to 13. An ace is 1, a jack 11 and a queen 12. A king "
            "is 13, and leaves alone.",
            "The top card of the stock is free, and so is the top card of the waste.",
            "Turning the stock puts its top card on the waste. An empty stock takes the waste back. You "
            f"have {passes} through the stock.",
        ]
