"""The ideas that a lesson teaches: those points of a game's rules that a move can show."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from games.engine import Rules
from games.engine.explaining import sections
from games.engine.position import Step
from games.engine.words import Message, together


class Idea(NamedTuple):
    words: Message
    is_shown_by: Callable[[Step], object]


@cache
def ideas_of(rules: Rules) -> list[Idea]:
    """The first begins with the aim."""
    points = [point for section in sections(rules) for point in section.points]
    first, *later = (Idea(together(words), shows) for words, shows in points if shows)
    return [first._replace(words=together([rules.win.sentence(rules), first.words])), *later]


def later_rules(rules: Rules) -> Message:
    """Those that a short lesson does not reach."""
    groups = sections(rules)[2:]
    return together(
        words
        for section in groups
        for point in section.points[1:]
        if not point.is_shown_by
        for words in point.words
    )
