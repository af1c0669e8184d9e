"""Reading one move, and writing a line of play.

Most games name a move's source and its destination, and add `v` with a hexadecimal count where needed. Games
that are laid out in a pattern name its cards.
"""

import re
from collections.abc import Iterable
from functools import cache

from games.engine import HOME, TURN, Card, IllegalMove, Move, Pile, Position, Rules, play
from games.engine.moves import moves_from, step
from games.engine.piles import CELL, CELL_NAMES, COLUMN, COLUMN_NAMES, FOUNDATION, PLACE, STOCK, WASTE
from games.engine.position import Step
from games.engine.text import move_text, written
from games.engine.words import Message, _

from .errors import FormatError, quoted
from .names import CARD, read_card

CARD_MOVE = re.compile(rf"({CARD})(?: ?\+ ?({CARD})| ?@ ?([0-9]))?")
TURN_SPELLINGS = ("sw", "s")
# A pile that a game lacks is still read, so that the refusal can say so.
_USUAL = {
    **{name: Pile(COLUMN, slot) for slot, name in enumerate(COLUMN_NAMES)},
    **{name: Pile(CELL, slot) for slot, name in enumerate(CELL_NAMES)},
    **{f"h{suit}": Pile(FOUNDATION, slot) for slot, suit in enumerate("cdhs")},
    "s": STOCK,
    "w": WASTE,
}


@cache
def _piles(rules: Rules) -> dict[str, Pile]:
    return rules.named if rules.numbers_piles else _USUAL | rules.named


@cache
def pile_move(rules: Rules) -> re.Pattern[str]:
    """A source, a destination and perhaps a count."""
    names = sorted(_piles(rules), key=len, reverse=True)
    sources = "|".join(name for name in names if name != "h")
    return re.compile(f"({sources}){'-' * rules.numbers_piles}({'|'.join(names)})(?:v([1-9a-f][0-9a-f]?))?")


def how_to_write(rules: Rules) -> Message:
    if rules.columns:
        return _(
            "Write the source, then the destination, as in {move}.",
            move="12-3" if rules.numbers_piles else "3h",
        )
    example = "QH+AS" if rules.pairs else "7H"
    turn = rules.stock.turn_text if rules.stock else "s"
    return _("Write each move by its cards, as in {move}, or {turn} for the stock.", move=example, turn=turn)


def not_a_move(text: str, rules: Rules, line: int | None = None) -> FormatError:
    return FormatError(
        _("{text} is not a move. {advice}", text=quoted(text, 20), advice=how_to_write(rules)), line
    )


def read_move(text: str, position: Position) -> Move:
    """The move that `text` means here, legal or not. Raises FormatError.

    Without a count, it moves the fewest cards that can go. Raises IllegalMove if it names a card that is not
    in view, or one that has nowhere to go.
    """
    rules, spelled = position.rules, text.strip().lower()
    if spelled in TURN_SPELLINGS:
        return written(TURN, position)
    if not rules.columns:
        return written(_read_cards(text, position), position)
    if not (match := pile_move(rules).fullmatch(spelled)):
        raise not_a_move(text, rules)
    source, target = _piles(rules)[match[1]], _piles(rules)[match[2]]
    if not (source in rules.spot_of and (target in rules.spot_of or (target == HOME and rules.home))):
        return Move(source, target)
    move = Move(source, target, int(match[3] or "1", 16))
    if rules.home and move.goes_home:
        move = rules.home.aimed(position, move)
    elif rules.pairs:
        move = Move(source, target, 2)
    elif source.kind is target.kind is COLUMN and not match[3]:
        fitting = rules.columns.fitting(position, position.cards(target))
        run = reversed(rules.columns.run(position, source))
        move = Move(source, target, next((size for size, card in enumerate(run, 1) if card in fitting), 1))
    return written(move, position)


def _read_cards(text: str, position: Position) -> Move:
    rules, match = position.rules, CARD_MOVE.fullmatch(text.strip())
    cards = [card for name in (match.groups()[:2] if match else ()) if name and (card := read_card(name))]
    if not match or not cards or (len(cards) == 2 and not rules.pairs):
        raise not_a_move(text, rules)
    source, *partner = (_pile_showing(card, position) for card in cards)
    if partner:
        return Move(source, partner[0], 2)
    if only := rules.layout.pairs_go_to or rules.spot_of[source].plays_to:
        return Move(source, only)
    moves = [
        move
        for move in moves_from(position, source)
        if not match[3] or (move.target.kind is PLACE and rules.spot_of[move.target].y + 1 == int(match[3]))
    ]
    if len(moves) > 1:
        raise IllegalMove(
            _(
                "{card} can go to more than one row. Say which, as in {move}.",
                card=cards[0].phrase,
                move=move_text(moves[0], position),
            )
        )
    if not moves:
        raise IllegalMove(_("{card} cannot move now.", card=cards[0].phrase))
    return moves[0]


def _pile_showing(card: Card, position: Position) -> Pile:
    for pile in position.rules.sources:
        if position.face_up(pile)[-1:] == (card,):
            return pile
    raise IllegalMove(_("{card} is not face up on the table.", card=card.phrase))


def write_moves(moves: Iterable[Move], position: Position) -> str:
    """A line of play from this position, every move written. Raises IllegalMove."""
    words = []
    for move in moves:
        after = play(position, move)
        words.append(move_text(move, position))
        position = after
    return " ".join(words)


def walk(text: str, position: Position) -> list[Step]:
    """Each move of our own move text, made in turn. Raises FormatError or IllegalMove."""
    steps = []
    for word in text.split():
        steps.append(step(position, read_move(word, position)))
        position = steps[-1].after
    return steps
