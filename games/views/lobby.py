"""The lobby, the pages of rules, and starting a deal."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import dealing
from games.engine import deal
from games.engine.catalogue import GAMES
from games.models import Deal, Game
from games.table import layout

from .addresses import deal_from, terms_from
from .visitor import player_of

GAMES_SHOWN = 6
PICTURED_DEAL = 617


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    in_progress = Game.objects.of(player_of(request)).in_progress().listed()[:GAMES_SHOWN]
    # A tile shows the top cards of a deal's first columns.
    tiles = [
        (rules, [column[-1] for column in deal(rules, PICTURED_DEAL).columns[:4]]) for rules in GAMES.values()
    ]
    return render(request, "lobby.html", {"tiles": tiles, "in_progress": in_progress})


@require_safe
def rules_page(request: HttpRequest, variant: str) -> HttpResponse:
    rules, scoring_key = terms_from(variant, request.GET)
    context = {
        "rules": rules,
        "scoring_key": scoring_key,
        "chosen": [(option, rules.chosen(option)) for option in rules.options],
        "layout": layout(deal(rules, PICTURED_DEAL)),
    }
    return render(request, "rules.html", context)


@require_safe
@never_cache
def new_deal(request: HttpRequest, variant: str = "") -> HttpResponse:
    """Go to the deal asked for by `number`, to a full `shuffle`, or else to a random number."""
    terms = terms_from(variant or request.GET.get("game", ""), request.GET)
    if number := request.GET.get("number", "").strip():
        chosen = deal_from(terms.rules, Deal.Source.NUMBER, number)
    elif request.GET.get("shuffle", "0") != "0":
        chosen = dealing.secret_shuffle(terms.rules, dealing.random_token())
    else:
        chosen = dealing.numbered(terms.rules, dealing.random_number())
    return redirect(chosen.url(terms.query))
