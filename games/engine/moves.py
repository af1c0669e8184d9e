"""Listing, refusing and making moves. Each function asks the parts of the position's own rules."""

from collections.abc import Hashable
from dataclasses import replace

from .cards import Cards
from .errors import IllegalMove, NoSuchPile
from .parts.group import ONE_AT_A_TIME, Group
from .piles import FOUNDATION, HOME, STOCK, TURN, Move, Pile
from .position import Draft, Position, Step
from .rules import Rules
from .text import written
from .words import Message, _


def movable_run(position: Position, source: Pile) -> Cards:
    """The cards that can be picked up from a pile, however little room there is to move them."""
    group = position.rules.group_of[source.kind]
    return group.run(position, source) if group.is_source() else ()


def moves_from(position: Position, source: Pile) -> list[Move]:
    """The moves of a pile's cards, which a turn of the stock is not. A move is legal if it is listed here."""
    moves: list[Move] = []
    if run := movable_run(position, source):
        for group in position.rules.takers:
            moves += group.moves_to(position, source, run)
    return moves


def every_move(position: Position) -> list[Move]:
    """Every legal move, with each pair once."""
    rules = position.rules
    moves = [move for source in rules.sources for move in moves_from(position, source)]
    if rules.pairs:
        order = rules.sources.index
        moves = [move for move in moves if move.size == 1 or order(move.source) < order(move.target)]
    return [*moves, TURN] if position.can_turn else moves


def legal_moves(position: Position) -> list[Move]:
    """Every legal move. Each prints as move text."""
    return [written(move, position) for move in every_move(position)]


def taker(rules: Rules, move: Move) -> Group:
    """The part whose rules a move follows."""
    if move == TURN:
        return rules.group_of[STOCK.kind]
    return rules.pairs or rules.group_of[move.target.kind]


def make(position: Position, move: Move) -> Step:
    """Make a move that is known to be legal, and report what happened."""
    rules, draft = position.rules, Draft(position)
    if move == TURN and rules.stock:
        rules.stock.turn(draft)
    else:
        (rules.pairs or rules.group_of[move.target.kind]).take(draft, move)
    for part in rules.settlers:
        part.settle(draft)
    return Step(position, move, draft.done(), tuple(draft.events))


def apply(position: Position, move: Move) -> Position:
    """As `play`, for a move that is known to be legal."""
    return make(position, move).after


def no_such_pile(rules: Rules) -> NoSuchPile:
    return NoSuchPile(_("This game of {game} has no such pile.", game=rules.name))


def checked(position: Position, move: Move) -> Move:
    """The move as it is listed. Raises IllegalMove."""
    rules, stock = position.rules, position.rules.stock
    if move == TURN:
        if refusal := stock.why_not_turn(position) if stock else _("{game} has no stock.", game=rules.name):
            raise IllegalMove(refusal)
        return move
    has_target = move.target in rules.spot_of or (move.target == HOME and rules.home)
    if move.source not in rules.spot_of or not has_target:
        raise no_such_pile(rules)
    if move.goes_home and rules.home:
        move = rules.home.aimed(position, move)
    if move not in moves_from(position, move.source):
        raise IllegalMove(_refusal(position, move))
    return move


def step(position: Position, move: Move) -> Step:
    """Make a move, with no autoplay, and report what happened. Raises IllegalMove."""
    return make(position, checked(position, move))


def play(position: Position, move: Move) -> Position:
    """The position after one move, with no autoplay. Raises IllegalMove."""
    return step(position, move).after


def _refusal(position: Position, move: Move) -> Message:
    rules, (source, target, size) = position.rules, move
    stays = source == target or source.kind is target.kind is FOUNDATION
    if stays and rules.group_of[source.kind].is_source() and not rules.pairs:
        return _("That card is already there.")
    if refusal := rules.why_not_give(position, source, lifted := 1 if rules.pairs else size):
        return refusal
    if lifted > 1 and target.kind is not source.kind and rules.group_of[target.kind].is_target():
        return ONE_AT_A_TIME
    card = position.cards(source)[-lifted]
    return about(position, move, taker(rules, move).why_not_take(position, move, card))


def about(position: Position, move: Move, words: Message) -> Message:
    """A part's message for a move, with its cards and its target filled in. No hidden card is named."""
    rules, (source, target, size) = position.rules, move
    if move == TURN:
        return words
    card = position.cards(source)[-1 if rules.pairs else -size]
    onto = position.face_up(target)[-1:] if target in rules.index else ()
    return words.given(card=card.phrase, pile=rules.phrase(target), onto=onto and onto[0].phrase)


def move_between(position: Position, source: Pile, target: Pile, size: int) -> Move:
    """The move, legal or not, that is meant by carrying cards from one pile to another."""
    if not position.rules.pairs or target.kind is FOUNDATION:
        return Move(source, target, size)
    pair = Move(source, target, 2)
    return TURN if (source, target) == TURN[:2] and pair not in moves_from(position, STOCK) else pair


def landing(position: Position, move: Move) -> Pile:
    """The very pile, where a legal move says only "home"."""
    home = move.target == HOME and position.rules.home
    return (home and home.landing(position, position.cards(move.source)[-1])) or move.target


def tidied(position: Position) -> Position:
    """The same for positions that differ only in ways that change no move, such as the order of cells."""
    piles, face_down = _in_order(position)
    return replace(position, piles=piles, face_down=face_down)


def _in_order(position: Position) -> tuple[tuple[Cards, ...], tuple[int, ...]]:
    rules, piles, face_down = position.rules, list(position.piles), list(position.face_down)
    for part in rules.parts:
        if ordered := part.tidied(position):
            where = rules.slices[part.kind]
            piles[where], face_down[where] = zip(*ordered, strict=True)
    return tuple(piles), tuple(face_down)


def shape(position: Position) -> Hashable:
    """As `tidied`, but cheaper, for telling apart the positions of one deal."""
    return *_in_order(position), position.redeals
