"""A challenge's page, and its picture."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.models import Win
from games.races import challenges
from games.races.picture import preview
from games.templatetags.pages import clock
from games.views.common.problems import Problem
from games.views.common.visitor import player_of


def _win(pk: int, signature: str) -> Win:
    if not (win := challenges.win_at(pk, signature)):
        raise Problem(404, _("There is no challenge at this address. Check that the whole link was copied."))
    return win


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def challenge_page(request: HttpRequest, pk: int, signature: str) -> HttpResponse:
    win, visitor = _win(pk, signature), player_of(request)
    if request.method == "POST":
        challenges.take_up(win, visitor)
        return redirect(win.play_url)
    entries = challenges.entries(win, visitor)
    own = next((entry for entry in entries if entry.player.pk == visitor.pk), None)
    best = next(entry.win for entry in entries if entry.win and entry.player == win.player)
    is_challenger = win.player_id == visitor.pk
    # The query changes with the result, so that no cache shows an old one.
    picture = reverse("challenge-picture", args=[pk, signature], query={"best": best.pk})
    context = {
        "win": win,
        "best": best,
        "entries": entries,
        "own": own,
        "duel": own and challenges.duel(win, visitor),
        "is_challenger": is_challenger,
        "answer_link": own
        and own.win
        and not (is_challenger or visitor.hidden)
        and request.build_absolute_uri(challenges.link_to(own.win)),
        "link": request.build_absolute_uri(request.path),
        "picture": picture,
        "picture_link": request.build_absolute_uri(picture),
    }
    return render(request, "races/challenge.html", context)


@require_safe
@cache_control(public=True, max_age=86_400)
def picture(request: HttpRequest, pk: int, signature: str) -> HttpResponse:
    win = _win(pk, signature)
    best = challenges.best_of(win, win.player) or win
    return HttpResponse(preview(best.moves, clock(best.elapsed_ms)), content_type="image/png")
