"""Piles at home that are built up in order."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from functools import cache

from ..cards import ACE, DECK, RANK_LETTERS, SUIT_LABELS, Card, Cards, Suit
from ..layout import Area, Figure, Spot
from ..piles import COLUMN, FOUNDATION, HOME, TURN, Move, Pile
from ..position import Draft, Happened, Position, Rules, Step
from ..text import codes
from ..words import Message, _, pgettext
from .fits import ANY, NEIGHBOURS, Fit
from .group import Home, Point, point, top_only

# As fc-solve writes them.
_TEXT_ORDER = (Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES)
_NOT_IN_ORDER = _("The cards in {pile} are not in order.")


def _goes_home(step: Step) -> bool:
    return step.move.goes_home


class _BySuit(Home):
    """Pile `n` holds `Suit(n % 4)`."""

    counts_tell = True

    def _spot(self, slot: int) -> Spot:
        suit, deck = Suit(slot % 4), slot // 4
        label = (_("Second home of {suit}") if deck else _("Home of {suit}")).given(suit=SUIT_LABELS[suit])
        phrase = pgettext("pile in a sentence", "the home of {suit}", suit=SUIT_LABELS[suit])
        name = "h" + suit.letter.lower() + (str(deck + 1) if deck else "")
        return Spot(Pile(FOUNDATION, slot), Area.HOMES, name, (label, phrase), suit=suit)

    def stacked(self, rules: Rules, pile: Pile, count: int, base: int) -> Cards:
        return _in_suit(pile.slot % 4, count, base, rules.ranks)

    def faults(self, position: Position, pile: Pile) -> Iterator[Message]:
        cards = position.cards(pile)
        most = position.rules.ranks if self.is_target() else len(cards)
        if cards != self.stacked(position.rules, pile, min(len(cards), most), position.base):
            yield _NOT_IN_ORDER


@cache
def _in_suit(suit: int, count: int, base: int, ranks: int) -> Cards:
    return tuple(Card.of((base - 1 + step) % ranks + 1, suit) for step in range(count))


class Start(Enum):
    """What the deal puts on the foundations."""

    EMPTY = _("They start empty.")
    ACES = _("The aces start at home.")
    BASE_CARD = _("The deal puts one card at home. Its rank is called the base rank.")
    FELLOWS = _("The first card dealt sets the base rank, and the others of that rank start at home.")


class Foundations(_BySuit):
    """Four for each deck, built up by suit a card at a time."""

    back: bool = False  # a card may come back to the table
    start: Start = Start.EMPTY

    def spots(self, rules: Rules) -> Iterable[Spot]:
        return (self._spot(slot)._replace(shows_wants=rules.has_base) for slot in range(4 * rules.decks))

    def pull(self, draft: Draft, cards: list[Card]) -> None:
        if self.start in (Start.ACES, Start.FELLOWS):
            stays = self.start is Start.FELLOWS
            draft.base = cards[0].rank if stays else ACE
            for card in [card for card in cards[stays:] if card.rank == draft.base]:
                self._begin(draft, card)
            cards[stays:] = [card for card in cards[stays:] if card.rank != draft.base]

    def deal(self, draft: Draft, cards: Iterator[Card]) -> None:
        if self.start is Start.BASE_CARD:
            self._begin(draft, card := next(cards))
            draft.base = card.rank

    def _begin(self, draft: Draft, card: Card) -> None:
        piles = draft.rules.piles_of[FOUNDATION][card.suit :: 4]
        draft[next(pile for pile in piles if not draft[pile])] = (card,)

    def is_source(self) -> bool:
        return self.back

    def landing(self, position: Position, card: Card) -> Pile | None:
        rules, homes = position.rules, position.of(FOUNDATION)
        for slot in range(card % 4, len(homes), 4):
            if len(homes[slot]) == (card.rank - position.base) % rules.ranks:
                return rules.piles_of[FOUNDATION][slot]
        return None

    def moves_to(self, position: Position, source: Pile, run: Cards) -> Iterable[Move]:
        fits = source.kind is not FOUNDATION and self.landing(position, run[-1])
        return [Move(source, HOME)] if fits else ()

    def wants(self, position: Position, pile: Pile) -> Cards:
        ranks = position.rules.ranks
        return _in_suit(pile.slot % 4, ranks, position.base, ranks)[len(position.cards(pile)) :][:1]

    def is_safe(self, position: Position, source: Pile, card: Card) -> bool:
        rules = position.rules
        needed = self.safe_heights(rules, Card.of(position.height(card), card.suit))
        is_spare = all(len(cards) >= needed[slot % 4] for slot, cards in enumerate(position.of(FOUNDATION)))
        return is_spare and not (rules.stock and rules.stock.is_disturbed(position, source))

    def safe_heights(self, rules: Rules, card: Card) -> tuple[int, ...]:
        """How high every foundation of each suit must be before this card is safe. The base rank is 1."""
        return _safe_heights(rules, self.back, card)

    def why_not_take(self, position: Position, move: Move, card: Card) -> Message:
        piles = position.rules.piles_of[FOUNDATION][card.suit :: 4]
        wanted = [each for pile in piles for each in self.wants(position, pile)]
        lower = [each for each in wanted if position.height(each) < position.height(card)]
        needed = max(lower, key=position.height, default=card)
        return _("{card} cannot go home yet: {needed} is next.", needed=needed.phrase)

    def points(self, rules: Rules) -> Iterator[Point]:
        piles = _("Home is a set of piles, also called the foundations. Each is marked with a suit.")
        if rules.has_base:
            order = _("Each pile goes up in its suit from the base rank, and an ace follows a king.")
        else:
            order = _("Each pile goes up in its suit: the ace, then 2 to 10, jack, queen and king.")
        yield point(piles, self.start.value, order, shown_by=_goes_home)
        back, stays = _("A card may come back from home to a column."), _("A card that is home stays there.")
        yield point(back if self.back else stays)

    def tips(self, rules: Rules) -> Iterator[Message]:
        if not rules.hides_cards:
            yield _("Before you move, find the cards that must go home first, and plan how to dig them out.")
        if any(card.suit != each.suit for card in DECK[: 4 * rules.ranks] for each in rules.builds[card]):
            yield _("Do not hurry high cards home: you may need them to hold lower ones.")

    def figures(self, position: Position) -> Iterator[Figure]:
        if position.rules.has_base:
            yield Figure("base", _("Base rank"), RANK_LETTERS[position.base - 1].replace("T", "10"))

    def board_lines(self, position: Position) -> Iterator[str]:
        homes = [(suit, cards) for suit in _TEXT_ORDER for cards in position.of(FOUNDATION)[suit::4]]
        tops = (f"{suit.letter}-{cards[-1].code[0] if cards else 0}" for suit, cards in homes)
        if position.rules.has_base:
            yield f"Base: {RANK_LETTERS[position.base - 1]}"
        if any(position.of(FOUNDATION)):
            yield f"Foundations: {' '.join(tops)}"


@cache
def _safe_heights(rules: Rules, back: bool, card: Card) -> tuple[int, ...]:
    """Its twin must be able to follow it, and whatever could lie on it must be home."""
    builds, columns = rules.builds, rules.columns
    needed = set(builds[card])
    # Where cards come back, those at home can hold others in turn.
    untried = [*needed, *DECK[card.suit : card : 4]] if back else []
    while untried:
        untried += (new := builds[untried.pop()] - needed)
        needed |= new
    # An ace never needs a place, unless it has other cards to carry there.
    if all(each.rank == ACE for each in needed) and not (columns and columns.links == ANY):
        needed.clear()
    needed -= {card} if rules.decks == 1 else set()
    heights = [max((each.rank for each in needed if each.suit == suit), default=0) for suit in Suit]
    heights[card.suit] = max(heights[card.suit], card.rank - 1)
    return tuple(heights)


class FinishedRuns(_BySuit):
    """A run from king down to ace in one suit leaves its column by itself. Each suit's lie on one pile."""

    refusal = _("Cards go home only as a run from king to ace in one suit, and it goes by itself.")

    def spots(self, rules: Rules) -> Iterable[Spot]:
        played = {card.suit for card in rules.deck}
        return (self._spot(suit)._replace(shown=int(suit in played), counts_in=rules.ranks) for suit in Suit)

    def is_target(self) -> bool:
        return False

    def _is_finished(self, rules: Rules, cards: Cards, face_down: int) -> bool:
        is_long = len(cards) - face_down >= (size := rules.ranks) and cards[-1].rank == ACE
        return is_long and cards[: -size - 1 : -1] == _in_suit(cards[-1].suit, size, ACE, size)

    def settle(self, draft: Draft) -> None:
        rules = draft.rules
        for index, pile in enumerate(rules.piles_of[COLUMN], rules.slices[COLUMN].start):
            while self._is_finished(rules, draft.piles[index], draft.face_down[index]):
                draft.note(Happened.FINISHED_RUN, pile, draft[pile][-rules.ranks :])
                run = draft.lift(pile, rules.ranks)
                draft[Pile(FOUNDATION, run[0].suit)] += run[::-1]

    def faults(self, position: Position, pile: Pile) -> Iterator[Message]:
        yield from super().faults(position, pile)
        if len(position.cards(pile)) % (rules := position.rules).ranks:
            yield _("The finished runs of {suit} do not fit this game.", suit=SUIT_LABELS[pile.slot])
        for column in rules.piles_of[COLUMN]:
            if self._is_finished(rules, position.cards(column), position.hidden(column)):
                yield _("The finished run in {pile} belongs under Foundations.", pile=rules.phrase(column))

    def points(self, rules: Rules) -> Iterator[Point]:
        yield point(
            _("Put cards of one suit in order in a column, from the king down to the ace."),
            _("They then leave by themselves for home, the piles marked with a suit. No card goes alone."),
            shown_by=lambda step: step.move != TURN and step.after.progress > step.before.progress,
        )

    def board_lines(self, position: Position) -> Iterator[str]:
        homes, ranks = position.of(FOUNDATION), position.rules.ranks
        if kings := [card for suit in _TEXT_ORDER for card in homes[suit][ranks - 1 :: ranks]]:
            yield "Foundations: " + " ".join(f"{card.suit.letter}-{card.code[0]}" for card in kings)


class Steps(Home):
    """Each pile goes up by its own step, in any suit and round the corner, and starts with that rank."""

    tip = _("Look two or three steps ahead on each pile at home before you lay a card down.")

    steps: tuple[int, ...] = (1, 2, 3, 4)

    def spots(self, rules: Rules) -> Iterator[Spot]:
        words = _("Home {number}"), pgettext("pile in a sentence", "home {number}")
        for slot in range(len(self.steps)):
            name = f"h{slot + 1}"
            yield Spot(Pile(FOUNDATION, slot), Area.HOMES, name, words, shown=2, mark=name, shows_wants=True)

    def rank_at(self, rules: Rules, pile: Pile, count: int) -> int:
        """The rank of a pile's card that has so many beneath it."""
        return (self.steps[pile.slot] * (count + 1) - 1) % rules.ranks + 1

    def pull(self, draft: Draft, cards: list[Card]) -> None:
        for pile in draft.rules.piles_of[FOUNDATION]:
            first = next(card for card in cards if card.rank == self.rank_at(draft.rules, pile, 0))
            cards.remove(first)
            draft[pile] = (first,)

    def faults(self, position: Position, pile: Pile) -> Iterator[Message]:
        ranks, rules = [card.rank for card in position.cards(pile)], position.rules
        if not ranks or ranks != [self.rank_at(rules, pile, n) for n in range(min(len(ranks), rules.ranks))]:
            yield _NOT_IN_ORDER

    def wants(self, position: Position, pile: Pile) -> Cards:
        rules, count = position.rules, len(position.cards(pile))
        rank = self.rank_at(rules, pile, count)
        return DECK[4 * rank - 4 : 4 * rank] if count < rules.ranks else ()

    def _taking(self, position: Position, card: Card) -> list[Pile]:
        return [pile for pile in position.rules.piles_of[FOUNDATION] if card in self.wants(position, pile)]

    def landing(self, position: Position, card: Card) -> Pile | None:
        piles = self._taking(position, card)
        return piles[0] if len(piles) == 1 else None

    def aimed(self, position: Position, move: Move) -> Move:
        only = (cards := position.cards(move.source)) and self.landing(position, cards[-1])
        return move._replace(target=HOME) if move.target == only else move

    def moves_to(self, position: Position, source: Pile, run: Cards) -> Iterable[Move]:
        piles = self._taking(position, run[-1])
        return [Move(source, pile) for pile in piles] if len(piles) > 1 else [Move(source, HOME)] * len(piles)

    def preference(self, position: Position, move: Move) -> int | None:
        return 0

    def why_not_take(self, position: Position, move: Move, card: Card) -> Message:
        if move.target != HOME:
            return _("{card} does not come next in {pile}.")
        several = _("More than one pile at home takes {card}. Choose one.")
        return several if self._taking(position, card) else _("No pile at home takes {card} now.")

    def points(self, rules: Rules) -> Iterator[Point]:
        yield point(
            _("Each pile at home goes up by its own step, in any suit, and shows the rank that it wants."),
            _("The count goes round past the king, and a pile is full when it lands on one."),
            _("The deal gives each pile its first card."),
            shown_by=_goes_home,
        )
        for pile in rules.piles_of[FOUNDATION]:
            ranks = " ".join(RANK_LETTERS[self.rank_at(rules, pile, n) - 1] for n in range(rules.ranks))
            yield point(_("{pile} takes {ranks}.", pile=rules.phrase(pile), ranks=ranks.replace("T", "10")))

    def board_lines(self, position: Position) -> Iterator[str]:
        yield f"Foundations: {' / '.join(map(codes, position.of(FOUNDATION)))}"


class Hole(Home):
    """One pile, which starts with the ace of spades."""

    tip = _("Do not use up all four of a rank early: you need them to pass between their neighbours.")

    takes: Fit = NEIGHBOURS

    def pull(self, draft: Draft, cards: list[Card]) -> None:
        draft[HOME] = (cards.pop(cards.index(Card.of(ACE, Suit.SPADES))),)

    def faults(self, position: Position, pile: Pile) -> Iterator[Message]:
        if not position.cards(HOME):
            yield _("The home pile of {game} always holds a card.")

    def moves_to(self, position: Position, source: Pile, run: Cards) -> Iterable[Move]:
        fitting = self.takes.table(position.rules.ranks)[position.cards(HOME)[-1]]
        return [Move(source, HOME)] if run[-1] in fitting else ()

    def tidied(self, position: Position) -> Sequence[tuple[Cards, int]]:
        return top_only(position, HOME)

    def why_not_take(self, position: Position, move: Move, card: Card) -> Message:
        refusal = self.takes.refusal(card, position.cards(HOME)[-1], position.rules.ranks, ACE)
        return refusal or super().why_not_take(position, move, card)

    def points(self, rules: Rules) -> Iterator[Point]:
        words = _("Home is a single pile, which starts with the ace of spades. Every card is played onto it.")
        yield point(words, *self.takes.sentences, shown_by=_goes_home)

    def board_lines(self, position: Position) -> Iterator[str]:
        yield f"Foundations: {codes(position.cards(HOME))}"
