"""The lobby, and starting a deal."""

from typing import NamedTuple

from django.contrib import messages
from django.db.models import Max
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.coach import pool
from games.engine import Rules, deal
from games.engine.catalogue import GAMES
from games.models import Deal, Game, Player
from games.play.table import BoardView, board_view
from games.players import preferences
from games.races import challenges, rooms
from games.views.coach.deal_choice import deal_choice_of
from games.views.common.addresses import deal_from, options_from
from games.views.common.forms import cleaned
from games.views.common.visitor import player_of
from games.views.deals.daily import lobby_context

from .forms import NewDealForm

GAMES_SHOWN, CHALLENGES_SHOWN = 3, 3
PICTURED_DEAL = 617


class Tile(NamedTuple):
    rules: Rules
    query: str  # the options that the player last played it under
    options_label: str
    board_view: BoardView


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    context = {
        "tiles": _tiles(player),
        "in_progress": Game.objects.of(player).in_progress().listed()[:GAMES_SHOWN],
        "races": rooms.rooms_of(player).filter(is_racing=True, ends_at__gt=timezone.now()),
        "challenges": [
            (win, challenges.link_to(win), challenges.entries(win, player)[0])
            for win in challenges.involving(player, CHALLENGES_SHOWN)
        ],
        "difficulties": preferences.DIFFICULTIES,
    }
    return render(request, "play/lobby.html", context | lobby_context(request))


def _tiles(player: Player) -> list[Tile]:
    # A daily's options are not the player's choice.
    chosen = (
        Game.objects.of(player).ranked().filter(deal__daily=None).values("variant").annotate(last=Max("pk"))
    )
    latest = {game.variant: game for game in Game.objects.filter(pk__in=[each["last"] for each in chosen])}
    games = [latest.get(key) or Game(variant=key) for key in GAMES]
    return [
        Tile(game.rules, game.query, game.options_label, board_view(deal(game.rules, PICTURED_DEAL)))
        for game in games
    ]


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_deal(request: HttpRequest, variant: str = "") -> HttpResponse:
    """Go to the deal asked for by `number`, to a full `shuffle`, or else to a random deal."""
    fields = request.POST or request.GET
    asked = cleaned(NewDealForm(fields))
    game, _, remembered = asked["game"].partition("?")
    options = options_from(variant or game, QueryDict(remembered) or fields)
    winnable, difficulty = deal_choice_of(request)
    if asked["number"]:
        chosen = deal_from(options.rules, Deal.Source.NUMBER, asked["number"])
    elif winnable:
        chosen, note = pool.draw(
            options.rules,
            difficulty,
            player_of(request),
            secret=asked["shuffle"],
            leaving=_slug_before(request),
        )
        # The table itself says that a deal is unchecked.
        if note and (difficulty != "any" or asked["shuffle"]):
            messages.info(request, note)
    else:
        chosen = pool.any_deal(options.rules, asked["shuffle"])
    return redirect(chosen.url(options.query))


def _slug_before(request: HttpRequest) -> str:
    """So that New deal does not give back the deal that it was pressed at."""
    slug = request.headers.get("Referer", "").partition("?")[0].rstrip("/").rpartition("/")[2]
    return slug if slug.isascii() and slug.isalnum() else ""


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    """Crawlers may read the lobby, the rules and the leaderboard's first page. The rest is without end."""
    allowed = [
        "/$",
        "/*/rules/$",
        "/leaderboard/$",
        "/daily/$",
        "/puzzles/$",
        "/decks/$",
        "/challenges/",
        "/static/",
    ]
    lines = ["User-agent: *", *(f"Allow: {path}" for path in allowed), "Disallow: /"]
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain")
