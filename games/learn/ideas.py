"""What a lesson says. Its ideas are those points of a game's rules that a move can show."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from games.engine import TURN, Move, Position, Rules
from games.engine.explaining import sections
from games.engine.parts import Foundations
from games.engine.position import Step
from games.engine.words import Message, _, together

FLYING_HOME = _("A card flies home by itself once no other card could need it.")


class Idea(NamedTuple):
    words: Message
    is_shown_by: Callable[[Step], object]


@cache
def ideas_of(rules: Rules) -> tuple[Idea, ...]:
    points = (point for section in sections(rules) for point in section.points)
    return tuple(Idea(together(words), shows) for words, shows in points if shows)


def cards_fly_home(rules: Rules) -> bool:
    return isinstance(rules.home, Foundations)


def how_to_make(position: Position, move: Move) -> Message:
    if move == TURN:
        return _("Press the lit place.")
    if position.rules.pairs and not move.goes_home:
        return _("Press one lit card, and then the other if they are still there.")
    if position.rules.layout.one_tap:
        return _("To move the lit card, press it, or drag it to the lit place.")
    return _("To move the lit card, tap it or drag it. With a mouse, click it and then the lit place.")


def the_rest(rules: Rules, unshown: Iterable[Idea]) -> list[Message]:
    """The ideas that a lesson did not reach, and the rules of play that no one move shows."""
    # The first point of a section says what is on the table, which the player has seen by now.
    points = (point for section in sections(rules)[1:] for point in section.points[1:])
    plain = (words for point in points if not point.is_shown_by for words in point.words)
    return [*(idea.words for idea in unshown), *plain]
