"""The visitor's saved games."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games import play
from games.models import Game
from games.views.common.addresses import own_game
from games.views.common.problems import Problem
from games.views.common.visitor import player_of

GAMES_A_PAGE = 30


@require_safe
@never_cache
def saved_games(request: HttpRequest) -> HttpResponse:
    games = Paginator(Game.objects.of(player_of(request)).listed(), GAMES_A_PAGE)
    return render(request, "play/saved_games.html", {"page": games.get_page(request.GET.get("page"))})


@require_POST
def remove_game(request: HttpRequest, key: str) -> HttpResponse:
    game = own_game(request, key)
    try:
        play.remove(game)
    except play.Refused as error:
        raise Problem(409, error) from error
    except play.Stale as error:
        raise Problem(
            409, _("The game has just been played in another tab, so it was not removed.")
        ) from error
    messages.info(request, _("{game} was removed from your games.").format(game=game.name))
    return redirect("saved-games")
