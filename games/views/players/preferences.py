"""The player's settings."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.engine.cards import CARDS_BY_CODE
from games.players import preferences
from games.views.common.htmx import HtmxRequest
from games.views.common.late_forms import same_visitor
from games.views.common.visitor import player_of

SAMPLE_CARDS = [CARDS_BY_CODE[code] for code in ("KS", "QH", "JC", "TD")]


@require_http_methods(["GET", "HEAD", "POST"])
@same_visitor
def settings_page(request: HtmxRequest) -> HttpResponse:
    player, posted = player_of(request), request.method == "POST"
    form = preferences.PreferencesForm(request.POST if posted else None, initial=preferences.of(player))
    back = (request.POST if posted else request.GET).get("next", "")
    back = back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else ""
    if not form.is_valid():
        context = {"preferences_form": form, "sample_cards": SAMPLE_CARDS, "back": back}
        return render(request, "players/settings.html", context, status=400 if posted else 200)
    preferences.save(player, form.chosen())
    if request.htmx:
        return HttpResponse(status=204)
    messages.info(request, _("Your settings are saved."))
    return redirect(back or "settings")
