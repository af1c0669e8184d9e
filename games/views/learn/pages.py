from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from games.engine import Rules, deal, explaining
from games.engine.catalogue import GAMES, options_key, options_label
from games.engine.figures import measured
from games.learn import guide, words
from games.play.table import board_view
from games.views.common.addresses import GameOptions, options_from
from games.views.common.htmx import HtmxRequest
from games.views.common.visitor import player_of
from games.views.play.offers import PICTURED_DEAL
from games.views.play.panels import options_context
from games.views.play.table import table_of


@require_safe
def rules_page(request: HttpRequest, variant: str) -> HttpResponse:
    options = options_from(variant, request.GET)
    (rules, scoring_key), parent = options, GAMES.get(options.rules.parent)
    context = {
        "play_url": options.new_deal_url,
        "options_label": options_label(rules),
        "sections": explaining.sections(rules),
        "tips": explaining.tips(rules),
        "winnable": words.how_often_winnable(rules),
        "sample": measured(rules, "winnable").get("deals"),
        "par": measured(rules, "par").get("moves"),
        "traits": words.traits(rules),
        "others": _other_options(options),
        "parent": parent,
        "changes": parent and words.changes(rules, parent),
        "relatives": [each for each in GAMES.values() if _is_related(rules, each)],
        "board_view": board_view(deal(rules, PICTURED_DEAL)),
    }
    return render(request, "learn/rules.html", context | options_context(rules, scoring_key))


def _is_related(rules: Rules, other: Rules) -> bool:
    """Of its family, or declared from it, and not its parent, which has words of its own."""
    is_kin = other.family == rules.family != Rules.family or other.parent == rules.key
    return is_kin and other.key not in (rules.key, rules.parent)


def _other_options(options: GameOptions) -> list[tuple[object, str, str]]:
    """For each change of one option: its label, its page of rules, and how often it can be won."""
    rules = options.rules
    kept, page = QueryDict(options_key(rules)).dict(), reverse("rules", args=[rules.key])
    others = [
        (choice.label, options_from(rules.key, kept | {option.key: choice.text}))
        for option in rules.options
        for choice in option.choices
        if choice != rules.chosen(option)
    ]
    return [
        (label, page + (other.query and f"?{other.query}"), words.how_often_winnable(other.rules))
        for label, other in others
    ]


@require_http_methods(["GET", "HEAD", "POST"])
def lesson(request: HtmxRequest, variant: str) -> HttpResponse:
    rules = options_from(variant, {}).rules
    return table_of(request, lambda: guide.game_for(player_of(request), rules, request.path))
