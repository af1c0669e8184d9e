"""A player's public page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.formats import date_format
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.leaderboard import statistics
from games.models import Player
from games.views.common.problems import Problem
from games.views.common.visitor import is_visitor

WINS_SHOWN = 8


@require_safe
@never_cache
def player_page(request: HttpRequest, pk: int) -> HttpResponse:
    player = Player.objects.filter(pk=pk).first()
    is_own = player is not None and is_visitor(request, player)
    if player is None or (player.hidden and not is_own):
        raise Problem(404, "No player has this page.")
    figures = statistics.of(player)
    context = {
        "player": player,
        "is_own": is_own,
        "figures": figures,
        "busiest_day": max(day.played for day in figures.days.values()),
        "days_in_words": " ".join(
            f"{date_format(day, 'j F')}: won {record.won} of {record.played}."
            for day, record in figures.days.items()
            if record.played
        ),
        "wins": player.wins.select_related("deal").order_by("-pk")[:WINS_SHOWN],
    }
    return render(request, "players/player.html", context)
