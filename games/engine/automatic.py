"""Moves that are made without being asked: safe autoplay, and finishing a game that is as good as won."""

from collections.abc import Iterator

from .cards import Card
from .moves import apply, every_move, movable_run
from .parts import Foundations
from .piles import FOUNDATION, HOME, STOCK, Move, Pile
from .position import Position
from .text import written

# Twins can force a choice of which goes first; real endings need a handful of tries.
FINISH_TRIES, OTHER_TRIES = 500, 30
# Where no empty stock marks the ending, Finish is looked for only this near to it.
NEARLY_WON = 0.7


def playable_home(position: Position) -> Iterator[tuple[Pile, Card]]:
    """Each card that a foundation by suit takes now, with its pile."""
    if isinstance(home := position.rules.home, Foundations):
        for source in position.rules.sources:
            cards = source.kind is not FOUNDATION and position.cards(source)
            if cards and home.landing(position, cards[-1]) and movable_run(position, source):
                yield source, cards[-1]


def is_safe(position: Position, move: Move) -> bool:
    """Whether a legal move sends home a card that nothing needs, and so cannot lose the game."""
    home = move.goes_home and position.rules.home
    return bool(home and home.is_safe(position, move.source, position.cards(move.source)[-1]))


def autoplay(position: Position, last: Move) -> tuple[Position, list[Move]]:
    """Send every safe card home from the position that `last` led to. Returns the result and the moves."""
    just_taken_back = last.target if last.source.kind is FOUNDATION else None
    moves: list[Move] = []
    while safe := [
        (card, source)
        for source, card in playable_home(position)
        if source != just_taken_back and is_safe(position, Move(source, HOME))
    ]:
        moves.append(written(Move(min(safe)[1], HOME), position))
        position = apply(position, moves[-1])
    return position, moves


def finishing_moves(position: Position) -> list[Move] | None:
    """A win in which every move is a gain, such as a card sent home or a run joined in suit.

    Where a game has no other moves, choosing among them is the game itself, so every order must win.
    """
    rules = position.rules
    by_suit, every_order = isinstance(rules.home, Foundations), not rules.tableau.is_target()
    if by_suit:
        may_finish = not position.stock and not _is_blocked(position)
    elif every_order or not rules.sample_deal.stock:
        may_finish = not any(position.face_down) and position.progress >= NEARLY_WON
    else:
        may_finish = not any(position.face_down) and not position.stock
    found, tries, seen = None, FINISH_TRIES if by_suit else OTHER_TRIES, set()
    untried: list[tuple[Position, list[Move]]] = [(position, [])] if may_finish else []
    while untried and tries:
        position, moves = untried.pop()
        if position.is_won and not every_order:
            return moves
        if position.is_won:
            found = moves
        elif position not in seen:
            seen.add(position)
            gains = _cards_home(position) if by_suit else _gains(position)
            if every_order and not gains:
                return None
            tries -= len(gains) > 1
            untried += [(apply(position, move), [*moves, move]) for move in gains]
    return None if untried else found


def _is_blocked(position: Position) -> bool:
    """Whether, with one deck, some card lies on a lower one of its suit."""
    for column in position.columns if position.rules.decks == 1 else ():
        lowest = [99] * 4
        for card in column:
            if (height := position.height(card)) > lowest[card.suit]:
                return True
            lowest[card.suit] = height
    return False


def _cards_home(position: Position) -> list[Move]:
    """Just one, if some card has no twin in play that might need the same foundation."""
    lowest = [min(map(len, position.of(FOUNDATION)[suit::4])) for suit in range(4)]
    ready = sorted((card, pile) for pile, card in playable_home(position))
    forced = [pile for card, pile in ready if lowest[card.suit] >= position.height(card) - 1]
    return [Move(pile, HOME) for pile in forced[:1] or [pile for _, pile in ready]]


def _gains(position: Position) -> list[Move]:
    plays = (move for move in every_move(position) if STOCK not in move[:2])
    return [move for move in plays if apply(position, move).progress > position.progress]
