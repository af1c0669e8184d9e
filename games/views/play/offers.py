"""The games as the lobby offers them to one player: their own first, then all by family."""

from functools import lru_cache
from typing import Any, NamedTuple

from django.http import QueryDict
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.engine import Rules, deal
from games.engine.catalogue import GAMES, families, options_key, rules_from_key
from games.engine.newcomers import FIRST_GAMES, OPTIONS_ON_TILES
from games.engine.words import listed
from games.learn import finding, words
from games.models import Game, Player
from games.play.table import board_view
from games.players import own_games
from games.views.common.addresses import GameOptions, options_from

PICTURED_DEAL = 617
SEARCH_FIELDS = ("q", "luck", "length")
TILES = len(FIRST_GAMES)


class Offer(NamedTuple):
    options: GameOptions  # those that the player last chose
    is_starred: bool

    @property
    def label(self) -> str:
        rules, scoring_key = self.options
        return Game(variant=rules.key, options=options_key(rules), scoring_key=scoring_key).options_label

    def tile(self) -> SafeString:
        return _drawn(self, "tile", get_language())

    def own_row(self) -> SafeString:
        return _drawn(self, "own", get_language())

    def menu_item(self) -> SafeString:
        return _drawn(self, "menu", get_language())

    def row(self) -> SafeString:
        return _drawn(self, "all", get_language())


@lru_cache(512)
def _drawn(offer: Offer, place: str, _language: str | None) -> SafeString:
    """Kept, since drawing forty games for each visit would treble the lobby's cost."""
    rules, query = offer.options.rules, offer.options.query
    if place == "menu":
        value, name = "?".join(filter(None, [rules.key, query])), filter(None, [str(rules.name), offer.label])
        return format_html('<option value="{}">{}</option>', value, listed(name))
    context = {
        "rules": rules,
        "offer": offer,
        "place": place,
        "play_url": reverse("new-deal", args=[rules.key]) + (query and f"?{query}"),
        "rules_url": reverse("rules", args=[rules.key]) + (query and f"?{query}"),
        "traits": words.traits(rules),
    }
    if place != "tile":
        return render_to_string("play/_game_row.html", context)
    on_tile = {"board_view": board_view(deal(rules, PICTURED_DEAL)), "buttons": _buttons(offer.options)}
    return render_to_string("play/_game_tile.html", context | on_tile)


def _buttons(options: GameOptions) -> list[tuple[object, str, bool]]:
    """Each choice's label, its address with the other options kept, and whether it is the present one."""
    rules, kept = options.rules, QueryDict(options.query).dict()
    return [
        (
            choice.label,
            options_from(rules.key, kept | {option.key: choice.text}).new_deal_url,
            choice == rules.chosen(option),
        )
        for option in rules.options
        if option in OPTIONS_ON_TILES
        for choice in option.choices
    ]


def _passes(rules: Rules, luck: str, length: str) -> bool:
    return (not luck or luck == words.luck_of(rules)) and (not length or length == words.length_of(rules))


def offers_context(player: Player, asked: QueryDict) -> dict[str, Any]:
    starred, last = own_games.starred(player), own_games.last_options(player)
    offers = {key: Offer(GameOptions(rules, ""), key in starred) for key, rules in GAMES.items()}
    for key, (options, scoring_key) in last.items():
        offers[key] = Offer(GameOptions(rules_from_key(key, options), scoring_key), key in starred)
    own = dict.fromkeys([*starred, *list(last)[:TILES]])
    first = [offers[key] for key in own | dict.fromkeys(FIRST_GAMES)]

    typed = asked.get("q", "")[: finding.LONGEST_SEARCH].strip()
    luck = value if (value := asked.get("luck", "")) in words.LUCK else ""
    length = value if (value := asked.get("length", "")) in words.LENGTHS else ""
    named = finding.search(GAMES.values(), typed) if typed else GAMES.values()
    found = {rules.key for rules in named if _passes(offers[rules.key].options.rules, luck, length)}
    search = {name: value for name, value in zip(SEARCH_FIELDS, (typed, luck, length), strict=True) if value}
    return {
        "tiles": first[:TILES],
        "more_own": first[TILES : len(own)],
        "menu": sorted(
            offers.values(), key=lambda offer: (offer is not first[0], str(offer.options.rules.name))
        ),
        "families": [
            (family, listed)
            for family, games in families().items()
            if (listed := [offers[rules.key] for rules in games if rules.key in found])
        ],
        "found": len(found),
        "search": search,
        "search_query": urlencode(search),
        "longest_search": finding.LONGEST_SEARCH,
        "lucks": words.LUCK,
        "lengths": words.LENGTHS,
    }
