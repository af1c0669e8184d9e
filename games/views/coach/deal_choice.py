"""Winnable only: the player's choice, which is one of their settings."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.players import preferences
from games.views.common.forms import cleaned
from games.views.common.htmx import HtmxRequest
from games.views.common.visitor import player_of

from .forms import DealChoiceForm


@require_POST
def deal_choice(request: HtmxRequest) -> HttpResponse:
    deal_choice_of(request)
    if request.htmx:
        return HttpResponse(status=204)
    messages.info(request, _("Your choice of deals is saved."))
    return redirect("lobby")


def deal_choice_of(request: HttpRequest) -> tuple[bool, str]:
    """Whether only winnable deals, and how hard. A link overrides the settings; a post changes them."""
    player = player_of(request)
    settings = preferences.of(player)
    is_posted = request.method == "POST"
    asked = cleaned(DealChoiceForm(request.POST if is_posted else request.GET))
    # An unticked box is not sent.
    winnable = (settings["winnable"] and not is_posted) if asked["winnable"] is None else asked["winnable"]
    chosen = {"winnable": winnable, "difficulty": asked["difficulty"] or settings["difficulty"]}
    if is_posted and settings | chosen != settings:
        preferences.save(player, chosen)
    return winnable, chosen["difficulty"]
