"""One move as text.

Most games name its source and its destination, and add `v` with a hexadecimal count where needed. Games that
are laid out in a pattern name its cards.
"""

import re
from collections.abc import Iterable

from games.engine import HOME, TURN, Card, Kind, Move, Pile, Position, play
from games.engine.moves import movable_run
from games.engine.piles import CELLS, COLUMNS, FOUNDATIONS, STOCK, WASTE
from games.engine.refusals import NotInView

from .errors import FormatError
from .names import CARD, read_card

PILES = {pile.name: pile for pile in (*COLUMNS, *CELLS, *FOUNDATIONS, HOME, STOCK, WASTE)}
_PILE = "|".join(sorted(PILES, key=len, reverse=True))
MOVE = re.compile(f"({_PILE})({_PILE})(?:v([1-9a-f]))?")
CARD_MOVE = re.compile(rf"({CARD})(?: ?\+ ?({CARD}))?")
TURN_SPELLINGS = ("sw", "s", "ws")


def read_move(text: str, position: Position) -> Move:
    """The move that `text` means here, legal or not. Raises FormatError.

    Without a count, a move onto a card takes as much of the run as the ranks call for; any other is one card.
    Raises IllegalMove if it names a card that is not in view.
    """
    spelled = text.strip().lower()
    if spelled in TURN_SPELLINGS:
        return TURN
    if position.rules.layout.names_cards:
        return _read_cards(text, position)
    match = MOVE.fullmatch(spelled)
    if not match or match[1] == HOME.name:
        raise FormatError(f"“{text[:20]}” is not a move. Write the source, then the destination, as in 3a.")
    source, target = PILES[match[1]], PILES[match[2]]
    if target.kind is Kind.FOUNDATION:
        target = HOME
    if match[3]:
        return Move(source, target, int(match[3], 16))
    if source.kind is target.kind is Kind.COLUMN and max(source.slot, target.slot) < len(position.columns):
        run, onto = movable_run(position, source), position.cards(target)
        for size, card in enumerate(reversed(run), 1):
            if onto and position.rules.takes(onto, card):
                return Move(source, target, size)
    return Move(source, target)


def _read_cards(text: str, position: Position) -> Move:
    rules, match = position.rules, CARD_MOVE.fullmatch(text.strip())
    cards = [card for name in (match.groups() if match else ()) if name and (card := read_card(name))]
    if not cards or (len(cards) == 2 and not rules.layout.pairs_go_to):
        example = "its cards, as in QH+AS or KD" if rules.layout.pairs_go_to else "its card, as in 7H"
        raise FormatError(f"“{text[:20]}” is not a move. Write {example}, or sw to turn the stock.")
    source, *partner = (_pile_showing(card, position) for card in cards)
    return Move(source, partner[0], 2) if partner else Move(source, rules.layout.pairs_go_to or WASTE)


def _pile_showing(card: Card, position: Position) -> Pile:
    for pile in position.rules.sources():
        cards = position.cards(pile)
        if cards[-1:] == (card,) and position.rules.hidden_in(position, pile) < len(cards):
            return pile
    raise NotInView(card)


def write_move(move: Move, position: Position) -> str:
    """The text of a move that is about to be made in this position."""
    layout = position.rules.layout
    if move == TURN:
        return layout.turn_text
    if layout.names_cards:
        return "+".join(position.cards(pile)[-1].code for pile in (move.source, move.target)[: move.size])
    if move.target.kind is Kind.FOUNDATION:
        return move.source.name + HOME.name
    needs_count = move.size > 1 and not position.cards(move.target)
    return move.source.name + move.target.name + (f"v{move.size:x}" if needs_count else "")


def write_moves(moves: Iterable[Move], position: Position) -> str:
    """A line of play from this position, every move written. Raises IllegalMove."""
    words = []
    for move in moves:
        words.append(write_move(move, position))
        position = play(position, move)
    return " ".join(words)


def walk(text: str, position: Position) -> list[tuple[Move, Position]]:
    """Each move of our own move text, with the position after it. Raises FormatError or IllegalMove."""
    steps = []
    for word in text.split():
        move = read_move(word, position)
        position = play(position, move)
        steps.append((move, position))
    return steps
