from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from games.engine import deal, explaining
from games.learn import guide, words
from games.play.table import board_view
from games.views.common.addresses import options_from
from games.views.common.htmx import HtmxRequest
from games.views.common.visitor import player_of
from games.views.play.lobby import PICTURED_DEAL
from games.views.play.panels import options_context
from games.views.play.table import table_of


@require_safe
def rules_page(request: HttpRequest, variant: str) -> HttpResponse:
    rules, scoring_key = options_from(variant, request.GET)
    context = {
        "sections": explaining.sections(rules),
        "tips": explaining.tips(rules),
        "winnable": words.how_often_winnable(rules),
        "board_view": board_view(deal(rules, PICTURED_DEAL)),
    }
    return render(request, "learn/rules.html", context | options_context(rules, scoring_key))


@require_http_methods(["GET", "HEAD", "POST"])
def lesson(request: HtmxRequest, variant: str) -> HttpResponse:
    rules = options_from(variant, {}).rules
    return table_of(request, lambda: guide.game_for(player_of(request), rules, request.path))
