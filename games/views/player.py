"""A player's public page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import statistics
from games.models import Player

from .problems import Problem
from .visitor import is_visitor


@require_safe
@never_cache
def player_page(request: HttpRequest, pk: int) -> HttpResponse:
    player = Player.objects.filter(pk=pk).first()
    is_own = player is not None and is_visitor(request, player)
    if player is None or (player.hidden and not is_own):
        raise Problem(404, "No player has this page.")
    context = {"player": player, "is_own": is_own, "records": statistics.records_of(player)}
    return render(request, "player.html", context)
