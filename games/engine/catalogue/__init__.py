"""The games on offer: every declaration in the modules of this package, a module for each family."""

from collections.abc import Iterator
from functools import cache
from itertools import product

from ..errors import BadOption, UnknownGame
from ..options import Choice, Option, OptionValue
from ..rules import Rules
from ..words import Message, _, listed
from . import castles, fans, freecells, golfs, klondikes, others, pairing, reserves, spiders, thieves, yukons

_FAMILIES = (freecells, klondikes, spiders, pairing, golfs, thieves, yukons, castles, fans, reserves, others)
GAMES = {each.key: each for family in _FAMILIES for each in vars(family).values() if isinstance(each, Rules)}
OPTIONS = tuple(dict.fromkeys(option for game in GAMES.values() for option in game.options))


def rules_for(game: str, /, **options: OptionValue | str) -> Rules:
    """A game's rules, as in `rules_for("klondike", draw=3)`. Values may be text. Raises BadOption."""
    if game not in GAMES:
        raise UnknownGame(_("There is no game called “{game}”.", game=game[:30]))
    offered, values = {option.key: option for option in GAMES[game].options}, {}
    for name, given in options.items():
        if (key := name.replace("_", "-")) not in offered:
            raise BadOption(_("{game} has no option “{option}”.", game=GAMES[game].name, option=key[:30]))
        values[offered[key].field] = offered[key].choose(given).value
    return _shared(GAMES[game].but(**values)) if values else GAMES[game]


@cache
def _shared(rules: Rules) -> Rules:
    """One copy of equal rules, so that what is derived from them is worked out once."""
    return GAMES[rules.key] if rules == GAMES[rules.key] else rules


def changed_options(rules: Rules) -> list[tuple[Option, Choice]]:
    """The options that differ from the game's defaults."""
    usual = GAMES[rules.key]
    return [(each, rules.chosen(each)) for each in rules.options if rules.chosen(each) != usual.chosen(each)]


@cache
def options_key(rules: Rules) -> str:
    """The one spelling of a choice of options, such as "draw=3&passes=1"; empty for the defaults."""
    return "&".join(f"{option.key}={choice.text}" for option, choice in changed_options(rules))


def full_key(rules: Rules) -> str:
    """A game and its options, such as "klondike?draw=3"."""
    return "?".join(filter(None, [rules.key, options_key(rules)]))


def options_label(rules: Rules) -> str:
    return str(listed(choice.label for _option, choice in changed_options(rules)))


@cache
def rules_from_key(game: str, options: str) -> Rules:
    """The inverse of `options_key`."""
    return rules_for(game, **dict(pair.split("=") for pair in options.split("&") if pair))


def every_rules() -> Iterator[Rules]:
    """Every game under every choice of its options."""
    for key, game in GAMES.items():
        for choices in product(*(option.choices for option in game.options)):
            yield rules_for(key, **{o.key: c.text for o, c in zip(game.options, choices, strict=True)})


def families() -> dict[Message, list[Rules]]:
    found: dict[Message, list[Rules]] = {}
    for game in GAMES.values():
        found.setdefault(game.family, []).append(game)
    return found
