"""A game's rules and tips in words, gathered from its parts."""

from itertools import chain, zip_longest
from typing import NamedTuple

from .parts.group import Point, point
from .piles import Kind
from .rules import Rules
from .words import Message, _, ngettext

_ORDER = (Kind.FOUNDATION, Kind.CELL, Kind.COLUMN, Kind.PLACE, Kind.RESERVE, Kind.STOCK, Kind.WASTE)
MOST_TIPS = 4


class Section(NamedTuple):
    heading: Message
    points: list[Point]


def sections(rules: Rules) -> list[Section]:
    """The whole rules, the aim first."""
    decks = ngettext("The game uses {count} deck.", "The game uses {count} decks.", rules.decks)
    suits = ngettext("All the cards are of {count} suit.", "All the cards are of {count} suits.", rules.suits)
    said = rules.win.sentence(rules), rules.decks > 1 and decks, rules.suits < 4 and suits
    aim = [point(words) for words in said if words]
    parts = rules.in_order(_ORDER)
    found = [Section(_("Aim"), aim), *(Section(part.heading, list(part.points(rules))) for part in parts)]
    return [section for section in found if section.points]


def sentences(rules: Rules) -> list[Message]:
    return [words for section in sections(rules) for each in section.points for words in each.words]


def differences(rules: Rules, relative: Rules) -> list[Message]:
    """What the rules of one game say that those of the other do not."""
    shared = set(sentences(relative))
    return [words for words in sentences(rules) if words not in shared]


def tips(rules: Rules) -> list[Message]:
    """Those written for the game, then the first of each part, then the second."""
    in_turn = chain.from_iterable(zip_longest(*(part.tips(rules) for part in rules.parts)))
    return [*rules.tips, *filter(None, in_turn)][:MOST_TIPS]
