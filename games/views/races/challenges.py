"""A challenge's page, and its picture."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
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
        raise Problem(404, "There is no challenge at this address. Check that the whole link was copied.")
    return win


def _result(win: Win) -> str:
    return f"{win.moves} moves in {clock(win.elapsed_ms)}"


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def challenge_page(request: HttpRequest, pk: int, signature: str) -> HttpResponse:
    win, visitor = _win(pk, signature), player_of(request)
    if request.method == "POST":
        challenges.take_up(win, visitor)
        return redirect(win.play_url)
    entries = challenges.entries(win, visitor)
    own = next((entry for entry in entries if entry.player.pk == visitor.pk), None)
    context = {
        "win": win,
        "result": _result(win),
        "entries": entries,
        "own": own,
        "is_challenger": win.player_id == visitor.pk,
        "is_decided": sum(bool(entry.win) for entry in entries) > 1,
        "answer_link": own
        and own.win
        and own.win != win
        and request.build_absolute_uri(challenges.link_to(own.win)),
        "link": request.build_absolute_uri(request.path),
        "picture": request.build_absolute_uri(reverse("challenge-picture", args=[pk, signature])),
    }
    return render(request, "races/challenge.html", context)


@require_safe
@cache_control(public=True, max_age=86_400)
def picture(request: HttpRequest, pk: int, signature: str) -> HttpResponse:
    win = _win(pk, signature)
    return HttpResponse(preview(win.deal.game_name, _result(win)), content_type="image/png")
