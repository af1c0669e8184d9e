"""Winnable only: the player's choice, which is one of their settings."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.players import preferences
from games.views.common.htmx import HtmxRequest
from games.views.common.problems import Problem
from games.views.common.visitor import player_of


@require_POST
def deal_choice(request: HtmxRequest) -> HttpResponse:
    deal_choice_of(request)
    if request.htmx:
        return HttpResponse(status=204)
    messages.info(request, "Your choice of deals is saved.")
    return redirect("lobby")


def deal_choice_of(request: HttpRequest) -> tuple[bool, str]:
    """Whether only winnable deals, and how hard. A link overrides the settings; a post changes them."""
    player = player_of(request)
    settings = preferences.of(player)
    is_posted = request.method == "POST"
    fields = request.POST if is_posted else request.GET
    # An unticked box is not sent.
    winnable = fields.get("winnable", "on" if settings["winnable"] and not is_posted else "0")
    difficulty = fields.get("difficulty") or settings["difficulty"]
    if difficulty not in preferences.DIFFICULTIES:
        raise Problem(400, f"The difficulty can be any, easy, medium or hard, not “{difficulty[:20]}”.")
    chosen = settings | {"winnable": winnable not in ("0", "false", "no", "off"), "difficulty": difficulty}
    if is_posted and chosen != settings:
        preferences.save(player, chosen)
    return bool(chosen["winnable"]), difficulty
