"""The games on offer. A new game of a known family is one more entry in GAMES."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import product
from typing import Any

from .cards import Build
from .families.cells import CellRules
from .families.klondike import KlondikeRules
from .families.pyramid import PyramidRules
from .families.spider import SpiderRules
from .families.thieves import ThievesRules
from .families.tripeaks import TriPeaksRules
from .options import CELL_COUNT, DRAW, KINGS_ONLY, PASSES, SUITS, BadOption, Choice, Option, OptionValue
from .rules import Rules
from .scoring import SPIDER, STANDARD, VEGAS

GAMES: dict[str, Rules] = {
    rules.key: rules
    for rules in (
        CellRules(
            key="freecell",
            name="FreeCell",
            tagline="Every card in view, and nearly every deal can be won.",
            depths=(7, 7, 7, 7, 6, 6, 6, 6),
            build=Build.ALTERNATE,
            cells=4,
            options=(CELL_COUNT,),
        ),
        KlondikeRules(
            key="klondike",
            name="Klondike",
            also_called="Solitaire",
            tagline="The classic: turn the stock and uncover the hidden cards.",
            depths=(1, 2, 3, 4, 5, 6, 7),
            build=Build.ALTERNATE,
            kings_only=True,
            draw=1,
            passes=None,
            options=(DRAW, PASSES),
            scorings=(STANDARD, VEGAS),
        ),
        SpiderRules(
            key="spider",
            name="Spider",
            tagline="Two decks. Gather eight runs from king to ace.",
            depths=(6, 6, 6, 6, 5, 5, 5, 5, 5, 5),
            options=(SUITS,),
            scorings=(SPIDER,),
        ),
        PyramidRules(
            key="pyramid",
            name="Pyramid",
            tagline="Take away pairs that add up to 13.",
            passes=3,
        ),
        TriPeaksRules(
            key="tripeaks",
            name="TriPeaks",
            tagline="One higher or one lower: clear three peaks in long runs.",
        ),
        CellRules(
            key="bakers-game",
            name="Baker's Game",
            tagline="FreeCell's sterner parent, where columns build by suit.",
            depths=(7, 7, 7, 7, 6, 6, 6, 6),
            build=Build.SUIT,
            cells=4,
            options=(KINGS_ONLY,),
        ),
        CellRules(
            key="eight-off",
            name="Eight Off",
            tagline="Build by suit, with eight cells to work in.",
            depths=(6,) * 8,
            build=Build.SUIT,
            cells=8,
            options=(KINGS_ONLY,),
        ),
        ThievesRules(
            key="forty-thieves",
            name="Forty Thieves",
            tagline="Two decks, ten columns and a single pass. A win is earned.",
            depths=(4,) * 10,
            build=Build.SUIT,
            decks=2,
            draw=1,
        ),
    )
}


class UnknownGame(BadOption):
    def __init__(self, key: str) -> None:
        super().__init__(f"There is no game called “{key[:30]}”. The games are {', '.join(GAMES)}.")


def rules_for(game: str, /, **options: OptionValue | str) -> Rules:
    """A game's rules, as in `rules_for("klondike", draw=3)`. Values may be text. Raises BadOption."""
    if game not in GAMES:
        raise UnknownGame(game)
    offered = {option.field: option for option in GAMES[game].options}
    values: dict[str, Any] = {}
    for key, given in options.items():
        option = offered.get(key.replace("-", "_"))
        if option is None:
            raise BadOption(f"{GAMES[game].name} has no option “{key.replace('_', '-')[:30]}”.")
        values[option.field] = option.choose(given).value
    return replace(GAMES[game], **values)


def changed_options(rules: Rules) -> list[tuple[Option, Choice]]:
    """The options that differ from the game's defaults."""
    usual = GAMES[rules.key]
    return [
        (option, rules.chosen(option))
        for option in rules.options
        if getattr(rules, option.field) != getattr(usual, option.field)
    ]


def options_key(rules: Rules) -> str:
    """The one spelling of a choice of options, such as "draw=3&passes=1"; empty for the defaults."""
    return "&".join(f"{option.key}={choice.text}" for option, choice in changed_options(rules))


def options_label(rules: Rules) -> str:
    return ", ".join(choice.label for _, choice in changed_options(rules))


@cache
def rules_from_key(game: str, options: str) -> Rules:
    """The inverse of `options_key`."""
    return rules_for(game, **dict(pair.split("=") for pair in options.split("&") if pair))


def every_rules() -> Iterator[Rules]:
    """Every game under every choice of its options."""
    for key, game in GAMES.items():
        for choices in product(*(option.choices for option in game.options)):
            yield rules_for(key, **{o.key: c.value for o, c in zip(game.options, choices, strict=True)})
