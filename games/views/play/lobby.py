"""The lobby, the pages of rules, and starting a deal."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.coach import pool
from games.deals import dealing
from games.engine import deal
from games.engine.catalogue import GAMES
from games.models import Deal, Game
from games.play.table import layout, sample_run
from games.views.coach.deal_choice import deal_choice_of
from games.views.common.addresses import deal_from, options_from
from games.views.common.visitor import player_of

GAMES_SHOWN = 6
PICTURED_DEAL = 617


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    in_progress = Game.objects.of(player_of(request)).in_progress().listed()[:GAMES_SHOWN]
    tiles = [(rules, sample_run(rules, place)) for place, rules in enumerate(GAMES.values())]
    return render(request, "play/lobby.html", {"tiles": tiles, "in_progress": in_progress})


@require_safe
def rules_page(request: HttpRequest, variant: str) -> HttpResponse:
    rules, scoring_key = options_from(variant, request.GET)
    context = {
        "rules": rules,
        "scoring_key": scoring_key,
        "chosen": [(option, rules.chosen(option)) for option in rules.options],
        "layout": layout(deal(rules, PICTURED_DEAL)),
    }
    return render(request, "play/rules.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_deal(request: HttpRequest, variant: str = "") -> HttpResponse:
    """Go to the deal asked for by `number`, to a full `shuffle`, or else to a random number."""
    fields = request.POST or request.GET
    options = options_from(variant or fields.get("game", ""), fields)
    winnable, difficulty = deal_choice_of(request)
    if number := fields.get("number", "").strip():
        chosen = deal_from(options.rules, Deal.Source.NUMBER, number)
    elif fields.get("shuffle", "0") != "0":
        chosen = dealing.secret_shuffle(options.rules, dealing.random_token())
    else:
        drawn = winnable and pool.draw(options.rules, difficulty, player_of(request))
        chosen = dealing.numbered(options.rules, drawn or dealing.random_number())
    return redirect(chosen.url(options.query))
