"""Making a room, waiting in it, racing, and the standings afterwards."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.background import presence
from games.deals.policy import Access, Help, Withheld
from games.models import Player, Room
from games.races import challenges, results, rooms, standing
from games.views.common.addresses import whole_number
from games.views.common.forms import cleaned
from games.views.common.game_menu import menu_context, rules_chosen
from games.views.common.htmx import HtmxRequest
from games.views.common.problems import Problem
from games.views.common.viewer import show_game
from games.views.common.visitor import player_of
from games.views.play.table import table_of

from .forms import MINUTES, USUAL_MINUTES, NewRoomForm, RoomForm

CHALLENGES_SHOWN = 10


def _no_room() -> Problem:
    return Problem(404, _("There is no race room at this address. It may have closed."))


def _room(key: str) -> Room:
    if not (room := Room.objects.select_related("deal").filter(key=key).first()):
        raise _no_room()
    results.catch_up(room)
    return room


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def races_page(request: HttpRequest) -> HttpResponse:
    player, rules = player_of(request), rules_chosen(request.POST or request.GET)
    if request.method == "POST":
        try:
            return redirect(
                rooms.open_room(player, rules, cleaned(NewRoomForm(request.POST))["minutes"] or USUAL_MINUTES)
            )
        except rooms.Refused as error:
            messages.info(request, str(error))
            return redirect("races")
    context = {
        "rooms": rooms.rooms_of(player),
        "challenges": [
            (win, challenges.best_of(win, win.player), challenges.link_to(win))
            for win in challenges.involving(player, CHALLENGES_SHOWN)
        ],
        "minutes": MINUTES,
        "usual_minutes": USUAL_MINUTES,
        "most": rooms.MOST_RACERS,
    }
    return render(request, "races/races.html", context | menu_context(rules))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def room_page(request: HttpRequest, key: str) -> HttpResponse:
    room, player = _room(key), player_of(request)
    if request.method == "POST":
        asked = cleaned(RoomForm(request.POST))
        try:
            if asked["do"] == "leave":
                rooms.leave(room, player)
                return redirect("races")
            following = asked["number"] or room.number + 1
            if asked["do"] == "join":
                rooms.join(room, player)
            elif asked["do"] == "end":
                rooms.end(room, player, following - 1)
            else:
                rooms.start(room, player, following)
        except rooms.Refused as error:
            messages.info(request, str(error))
        return redirect(room)
    link = request.build_absolute_uri(room.get_absolute_url())
    return render(request, "races/room.html", _room_context(room, player) | {"link": link})


def _room_context(room: Room, player: Player) -> dict[str, Any]:
    # Read first, so that a page which misses a change is drawn again at its next poll.
    if not (found := standing.of(room.key)):
        raise _no_room()
    room = Room.objects.filter(pk=room.pk).first() or room
    racers = list(room.racers.select_related("player", "game").order_by("-points", "pk"))
    own = next((racer for racer in racers if racer.player_id == player.pk), None)
    placings = results.standings(room)
    is_playing = any(each.player_id == player.pk and not each.pk for each in placings)
    is_waiting = own and room.is_racing and not is_playing
    wait = results.may_end_at(room) - timezone.now() if is_waiting else timedelta()
    return {
        "room": room,
        "racers": racers,
        "own": own,
        "standing": found,
        "placings": placings,
        "is_playing": is_playing,
        "may_end_in": max(wait // timedelta(milliseconds=1), 0),
        "is_ready": found["ready"] or presence.is_away(),
        "has_enough": len(racers) >= rooms.FEWEST_RACERS,
    }


@require_safe
def poll(request: HttpRequest, key: str) -> HttpResponse:
    if not (found := standing.of(key)):
        raise _no_room()
    return JsonResponse(found, headers={"Cache-Control": "no-store"})


@require_http_methods(["GET", "HEAD", "POST"])
def race_table(request: HtmxRequest, key: str) -> HttpResponse:
    number = whole_number(request.GET.get("race", ""))
    try:
        return table_of(request, lambda: rooms.game_in(_room(key), player_of(request), number))
    except Withheld:
        if request.method == "POST" or request.htmx:
            raise
        return redirect("room", key)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def replay(request: HtmxRequest, key: str, pk: int) -> HttpResponse:
    """Another racer's moves are help with the deal, so a post must first mark it."""
    room, visitor = _room(key), player_of(request)
    placing = room.placings.select_related("player", "game__deal").filter(pk=pk).first()
    if not (placing and placing.game) or (placing.player.hidden and placing.player != visitor):
        raise Problem(404, _("There is no replay at this address."))
    access = Access(visitor, placing.game.deal, placing.game.rules)
    if placing.player != visitor:
        access.require(Help.REPLAY)
        if request.method == "POST":
            access.grant(Help.REPLAY)
        elif not access.has(Help.REPLAY):
            return redirect(room)
    if request.method == "POST":
        return redirect(request.path)
    is_member = not request.htmx and room.racers.filter(player=visitor.pk).exists()
    context = {"room": room, "placing": placing, "standing": is_member and standing.of(key)}
    return show_game(request, "races/replay.html", placing.game, context)
