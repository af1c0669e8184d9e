"""A position from a board's table and its headed lines, with whatever follows from them filled in."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import chain, pairwise

from games.engine import Card, InvalidPosition, Pile, Position, Rules, Suit
from games.engine.cards import ACE, KING, RANK_LETTERS, Cards
from games.engine.deals import further_shuffles
from games.engine.parts import Pattern
from games.engine.piles import CELL, FOUNDATION, RESERVE, STOCK, WASTE
from games.engine.position import Draft
from games.engine.validation import arrange, check_cards, validate
from games.engine.words import _, ngettext

from ..errors import FormatError, quoted
from ..names import read_card
from .lines import Board, Line, Word, not_a_card

Stacks = list[list[Word]]

_KINDS = {
    "Foundations": FOUNDATION,
    "Freecells": CELL,
    "Reserve": RESERVE,
    "Talon": STOCK.kind,
    "Waste": WASTE.kind,
}
_FOUNDATION = re.compile(r"([CDHS♣♦♥♠])-?(1[0-3]|[0-9ATJQK])")
_RANKS = {name: rank for rank, letter in enumerate(RANK_LETTERS, 1) for name in (letter, str(rank))}


def position_of(board: Board, rules: Rules, table: Stacks) -> Position:
    """Each `??` becomes one of the cards that are not named. Raises FormatError."""
    words = dict(zip(rules.piles_of[rules.tableau.kind], table, strict=True))
    for heading, kind in _KINDS.items():
        line = board.headed.get(heading, Line())
        if kind not in rules.group_of and any(not word.endswith(("-", "-0")) for word in line.tokens):
            cause = _("A board of {game} has no “{name}:” line.", game=rules.name, name=heading)
            raise FormatError(cause, line.number)
        if kind in rules.group_of and kind is not FOUNDATION:
            words |= _held(line, rules.piles_of[kind], rules)
    homes = board.headed.get("Foundations") or _started(words, rules)
    if "Base" in board.headed or not rules.has_base:
        try:
            return _checked(board, rules, words, homes, _base(board.headed.get("Base", Line())))
        except InvalidPosition as error:
            raise FormatError(error.message) from error
    fitting = []
    for base in range(ACE, KING + 1):
        with suppress(InvalidPosition, FormatError):
            fitting.append(_checked(board, rules, words, homes, base))
    if len(fitting) != 1:
        raise FormatError(_("Give the base rank on a line of its own, as in “Base: 7”."))
    return fitting[0]


def _base(line: Line) -> int:
    given = " ".join(line.tokens).upper() or "A"
    if not (rank := card.rank if (card := read_card(given)) else _RANKS.get(given)):
        raise FormatError(
            _("{text} is not a rank. Write A, 2 to 10, J, Q or K.", text=quoted(given)), line.number
        )
    return rank


def _held(line: Line, piles: tuple[Pile, ...], rules: Rules) -> dict[Pile, list[Word]]:
    """A line holds one pile, or else a card or a gap for each of several."""
    words = line.words(gaps=True)
    cards = [word for word in words if not word.is_gap]
    if len(piles) == 1 and piles[0].kind is not CELL:
        return {piles[0]: cards[::-1] if piles[0] == STOCK else cards}
    if len(cards) > len(piles):
        cause = ngettext(
            "This line holds {count} card, but this game of {game} has room for {most}.",
            "This line holds {count} cards, but this game of {game} has room for {most}.",
            len(cards),
        )
        raise FormatError(cause.given(game=rules.name, most=len(piles)), line.number)
    if not all(word.is_gap for word in words[len(piles) :]):
        words = cards
    return {pile: [word] for pile, word in zip(piles, words, strict=False) if not word.is_gap}


def _started(words: dict[Pile, list[Word]], rules: Rules) -> Line | None:
    """A fresh deal may leave out the cards that start at home."""
    dealt, named = (
        list(chain(*rules.sample_deal.of(FOUNDATION))),
        [word.card for word in chain(*words.values())],
    )
    missing = [card for card in rules.deck if card not in named]
    if dealt and len(missing) == len(dealt):
        return Line(text=" / ".join(card.code for card in missing))
    return None


def _known(line: Line) -> Cards:
    if unknown := [word for word in line.words() if not word.card]:
        raise not_a_card(unknown[0].text, line.number)
    return tuple(word.card for word in line.words() if word.card)


def _homes(line: Line, rules: Rules, base: int) -> dict[Pile, Cards]:
    """Piles that go by suit are written by their top cards, and others whole, with `/` between them."""
    home, piles = rules.home, rules.piles_of[FOUNDATION]
    if not (home and line.tokens):
        return {}
    if not home.counts_tell:
        if len(parts := line.text.split("/")) != len(piles):
            example = str(rules.sample_deal).partition("\n")[0] if home.keeps_order else "Removed: 7H 6S"
            raise FormatError(_("Write every card at home, as in “{example}”.", example=example), line.number)
        return {pile: _known(Line(line.number, part)) for pile, part in zip(piles, parts, strict=True)}
    counts: dict[Pile, int] = {}
    for word in line.tokens:
        if match := _FOUNDATION.fullmatch(word.upper()):
            suit, rank = (
                next(suit for suit in Suit if match[1] in suit.letter + suit.symbol),
                _RANKS.get(match[2]),
            )
        elif card := read_card(word):
            suit, rank = card.suit, card.rank
        elif word in "-/":
            continue
        else:
            cause = _("{text} is not a foundation. Write the suit, then its top rank, as in H-6.")
            raise FormatError(cause.given(text=quoted(word)), line.number)
        count = (rank - base) % rules.ranks + 1 if rank else 0
        if not home.is_target():
            if count % rules.ranks:
                cause = _(
                    "{text} is not a finished run. Write the king of each, as in S-K.", text=quoted(word)
                )
                raise FormatError(cause, line.number)
            counts[piles[suit]] = counts.get(piles[suit], 0) + count
        elif free := [pile for pile in piles[suit::4] if pile not in counts]:
            counts[free[0]] = count
        else:
            cause = _("{text} is one foundation too many for its suit.", text=quoted(word))
            raise FormatError(cause, line.number)
    return {pile: home.stacked(rules, pile, count, base) for pile, count in counts.items()}


def _checked(
    board: Board, rules: Rules, words: dict[Pile, list[Word]], homes: Line | None, base: int
) -> Position:
    cards = _homes(homes or Line(), rules, base)
    named = [*chain(*cards.values()), *(word.card for word in chain(*words.values()) if word.card)]
    spare = iter(_unnamed(named, sum(not word.card for word in chain(*words.values())), rules, bool(cards)))
    cards |= {pile: tuple(word.card or next(spare) for word in held) for pile, held in words.items()}
    position = replace(arrange(rules, cards), base=base, redeals=_redeals(board, rules, cards.get(STOCK, ())))
    position = replace(position, face_down=_face_down(position, words), orders=_orders(board, position))
    for pile, held in words.items():
        if shown := [word for word in held[position.hidden(pile) :] if not word.card]:
            cause = _("?? stands only for a face-down card. Name the cards that show in {pile}.")
            raise FormatError(cause.given(pile=rules.phrase(pile)), shown[0].line)
    if position.redeals != rules.empty.redeals and not all(word.card for word in words.get(STOCK, ())):
        raise FormatError(_("After the first pass, the stock has been seen. Name its cards in place of ??."))
    validate(position)
    return position


def _unnamed(named: list[Card], unknown: int, rules: Rules, lists_home: bool) -> list[Card]:
    """The cards that the `??` stand for. Removed cards need no list, unless they could be among those."""
    missing = list((Counter(rules.deck) - Counter(named)).elements())
    is_derived = bool(rules.home and not rules.home.keeps_order and not lists_home)
    check_cards(named + missing if unknown or is_derived else named, rules.deck)
    if unknown and unknown != len(missing):
        cause = _("The board has {found} of ??, but the cards that it does not name number {wanted}.")
        if is_derived and unknown < len(missing):
            cause = _("With ?? on the board, list the cards that have gone, as in “Removed: 7H 6S”.")
        raise FormatError(cause.given(found=unknown, wanted=len(missing)))
    return missing


def _face_down(position: Position, words: dict[Pile, list[Word]]) -> tuple[int, ...]:
    """Marks are needed only in columns: elsewhere the rules say which cards are face down."""
    draft, pattern = Draft(position), position.rules.group(Pattern)
    for pile, held in words.items():
        down = 0 if pile in (STOCK, WASTE) else sum(word.face_down for word in held)
        if pile.kind is RESERVE:
            down = max(len(held) - 1, 0)
        elif pattern and pile.kind is pattern.kind:
            down |= pattern.covered_down and bool(held) and pattern.is_covered(position, pile)
        elif down:
            for beneath, word in pairwise(held):
                if word.face_down and not beneath.face_down:
                    cause = _("{text} is face down, but lies on a face-up card.", text=quoted(word.text))
                    raise FormatError(cause, word.line)
        draft.face_down[draft.index[pile]] = down
    return tuple(draft.face_down)


def _redeals(board: Board, rules: Rules, stock: Cards) -> int | None:
    """Passes count the present one, so there is one more of them than of redeals."""
    most = rules.empty.redeals
    name = "Passes" if "Passes" in board.headed else "Redeals"
    if not (line := board.headed.get(name)):
        return most
    given, more = " ".join(line.tokens).lower(), name == "Passes"
    if most is None and given == "unlimited":
        return None
    match = re.fullmatch(r"([0-9])(?:\.0)?(?: left)?", given)
    if most is None or not match or not (more and bool(stock)) <= int(match[1]) <= most + more:
        cause = _("“{name}:” cannot be {text} in this game of {game}. Check the game's options.")
        raise FormatError(cause.given(name=name, text=quoted(given), game=rules.name), line.number)
    return max(int(match[1]) - more, 0)


def _orders(board: Board, position: Position) -> tuple[Cards, ...]:
    rules = position.rules
    if board.shuffles or rules.shuffles == 1 or not position.redeals:
        return tuple(map(_known, board.shuffles))
    return further_shuffles(rules, list(chain(*position.piles)), position.redeals)
