"""The lobby, and starting a deal."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.coach import pool
from games.engine.catalogue import OPTIONS, rules_from_key
from games.models import Deal, Game, Player
from games.players import own_games, preferences
from games.races import challenges, rooms
from games.views.coach.deal_choice import deal_choice_of
from games.views.common.addresses import GameOptions, deal_from, options_from
from games.views.common.forms import cleaned
from games.views.common.late_forms import same_visitor
from games.views.common.visitor import player_of
from games.views.deals.daily import lobby_context

from .forms import NewDealForm
from .offers import SEARCH_FIELDS, offers_context

GAMES_SHOWN, CHALLENGES_SHOWN = 3, 3


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    context = {
        "in_progress": Game.objects.of(player).in_progress().listed()[:GAMES_SHOWN],
        "races": rooms.rooms_of(player).filter(is_racing=True, ends_at__gt=timezone.now()),
        "challenges": [
            (win, challenges.link_to(win), challenges.entries(win, player)[0])
            for win in challenges.involving(player, CHALLENGES_SHOWN)
        ],
        "difficulties": preferences.DIFFICULTIES,
    }
    return render(
        request, "play/lobby.html", context | offers_context(player, request.GET) | lobby_context(request)
    )


@require_http_methods(["GET", "HEAD", "POST"])
@same_visitor
def star(request: HttpRequest) -> HttpResponse:
    """Star or unstar a game, and go back to the lobby's search. Signing in again leads here with a GET."""
    for name, change in {"star": own_games.star, "unstar": own_games.unstar}.items():
        if key := request.POST.get(name):
            change(player_of(request), options_from(key, {}).rules.key)
    fields = request.POST.dict() | request.GET.dict()
    search = {name: fields[name] for name in SEARCH_FIELDS if fields.get(name)}
    return redirect(reverse("lobby", query=search, fragment="all-games" if search else None))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_deal(request: HttpRequest, variant: str = "") -> HttpResponse:
    """Go to the deal asked for by `number`, to a full `shuffle`, or else to a random deal."""
    fields = request.POST or request.GET
    asked = cleaned(NewDealForm(fields))
    game, _, remembered = asked["game"].partition("?")
    fields = QueryDict(remembered) or fields
    options = options_from(variant or game, fields)
    # A number is the same deal for whoever follows the link.
    if not asked["number"] and fields.keys().isdisjoint(["scoring", *(option.key for option in OPTIONS)]):
        options = _last_chosen(player_of(request), options.rules.key)
    winnable, difficulty = deal_choice_of(request)
    if asked["number"]:
        chosen = deal_from(options.rules, Deal.Source.NUMBER, asked["number"])
    elif winnable:
        return _winnable_deal(request, options, difficulty, asked["shuffle"], wait=False)
    else:
        chosen = pool.any_deal(options.rules, asked["shuffle"])
    return redirect(chosen.url(options.query))


@require_safe
@never_cache
def awaited_deal(request: HttpRequest, variant: str) -> HttpResponse:
    """Wait for the worker to find a deal. It is a route of its own, so that New deal holds up nobody."""
    options, shuffle = options_from(variant, request.GET), cleaned(NewDealForm(request.GET))["shuffle"]
    return _winnable_deal(request, options, deal_choice_of(request)[1], shuffle, wait=True)


def _winnable_deal(
    request: HttpRequest, options: GameOptions, difficulty: str, shuffle: bool, *, wait: bool
) -> HttpResponse:
    player, leaving = player_of(request), _slug_before(request)
    drawn = pool.draw(options.rules, difficulty, player, secret=shuffle, leaving=leaving, wait=wait)
    if drawn.is_early:
        query = (
            QueryDict(options.query).dict() | {"difficulty": difficulty} | ({"shuffle": 1} if shuffle else {})
        )
        return redirect(reverse("awaited-deal", args=[options.rules.key], query=query))
    # The table itself says that a deal is unchecked.
    if drawn.note and (difficulty != "any" or shuffle):
        messages.info(request, drawn.note)
    return redirect(drawn.deal.url(options.query))


def _last_chosen(player: Player, key: str) -> GameOptions:
    options, scoring_key = own_games.last_options(player, key).get(key, ("", ""))
    return GameOptions(rules_from_key(key, options), scoring_key)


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
