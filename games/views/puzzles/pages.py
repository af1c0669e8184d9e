from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.background import presence
from games.engine.goals import Aim, aims_of
from games.formats.notation import walk
from games.models import Player, Puzzle
from games.play.table import board_view
from games.puzzles import choosing, ratings, tasks
from games.templatetags.charts import chart_of
from games.views.common.forms import CountField, cleaned
from games.views.common.htmx import HtmxRequest
from games.views.common.problems import Problem
from games.views.common.viewer import show_line
from games.views.common.visitor import player_of
from games.views.play.table import table_of

TRIES_CHARTED, TRIES_LISTED = 100, 8
SECONDS_BETWEEN_LOOKS = 2
# Where the session keeps the goal that was last chosen.
GOAL = "puzzle-goal"
AIMS = {
    Aim.CARD_HOME: gettext_lazy("Send a card home"),
    Aim.EMPTY_COLUMN: gettext_lazy("Empty a column"),
    Aim.RUN: gettext_lazy("Finish a run"),
    Aim.CARD_IN_PLACE: gettext_lazy("Put a card in its place"),
    Aim.WIN: gettext_lazy("Win the game"),
}


class NextForm(forms.Form):
    after = CountField()


def _puzzle(pk: int) -> Puzzle:
    if not (puzzle := Puzzle.objects.select_related("deal").filter(pk=pk).first()):
        raise Problem(404, _("There is no puzzle with this number."))
    return puzzle


def _kind(request: HttpRequest, usual: str) -> choosing.Kind:
    """What the address asks for; or else the usual game, and the last goal chosen where that suits it."""
    games, key = choosing.games(), request.GET.get("game")
    if key and key not in games:
        raise Problem(404, _("There are puzzles only for the games in which every card is in view."))
    rules = games.get(key or usual) or next(iter(games.values()))
    goal = request.GET.get("goal", request.session.get(GOAL))
    return choosing.Kind(rules, next((aim for aim in aims_of(rules) if aim == goal), None))


def _last_game(player: Player) -> str:
    return ratings.tries_of(player).values_list("puzzle__deal__variant", flat=True).last() or ""


@require_safe
@never_cache
def puzzles_page(request: HttpRequest) -> HttpResponse:
    choosing.leave_others(player := player_of(request))
    tries, kind = ratings.tries_of(player), _kind(request, _last_game(player))
    latest = list(tries.select_related("puzzle__deal").reverse()[:TRIES_CHARTED])
    history = [each.rating for each in reversed(latest) if each.counted]
    if len(latest) < TRIES_CHARTED:
        history.insert(0, ratings.newcomer().rating)
    if not (todays := choosing.of_the_day()):
        tasks.order(kind._replace(aim=None), tasks.ENOUGH)
    context = {
        "kind": kind,
        "games": choosing.games().values(),
        "goals": [(aim, AIMS[aim]) for aim in aims_of(kind.rules)],
        "todays": todays,
        "todays_try": tries.filter(puzzle=todays).first(),
        "board_view": todays and board_view(todays.position),
        "latest": latest[:TRIES_LISTED],
        "history": history,
        "lowest": min(history, default=0),
        "highest": max(history, default=0),
        "chart": chart_of(list(enumerate(history)), len(history) - 1, None, min(history, default=0)),
    }
    return render(request, "puzzles/puzzles.html", context)


@require_safe
@never_cache
def next_puzzle(request: HttpRequest) -> HttpResponse:
    """`after` is the puzzle that the player comes from. Until another is ready, the page reloads itself."""
    choosing.leave_others(player := player_of(request))
    number = cleaned(NextForm(request.GET))["after"]
    kind = _kind(request, _puzzle(number).deal.variant if number else _last_game(player))
    if "goal" in request.GET and request.session.get(GOAL) != kind.aim:
        request.session[GOAL] = kind.aim
    tasks.restock(player, kind)
    if puzzle := choosing.next_for(player, kind, number):
        return redirect(puzzle)
    response = render(request, "puzzles/waiting.html", {"kind": kind, "is_away": presence.is_away()})
    if not presence.is_away():
        response["Refresh"] = SECONDS_BETWEEN_LOOKS
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def puzzle_table(request: HtmxRequest, pk: int) -> HttpResponse:
    puzzle = _puzzle(pk)
    if request.method == "GET" and not request.htmx:
        choosing.leave_others(player_of(request), puzzle)
    return table_of(request, lambda: choosing.game_at(player_of(request), puzzle))


@require_safe
@never_cache
def answer_page(request: HtmxRequest, pk: int) -> HttpResponse:
    puzzle = _puzzle(pk)
    if not ratings.tries_of(player_of(request)).filter(puzzle=puzzle).exists():
        raise Problem(403, _("The answer is shown once you have tried the puzzle, or given it up."))
    moves = [step.move for step in walk(puzzle.answer, puzzle.position)]
    return show_line(request, "puzzles/answer.html", puzzle.position, moves, {"puzzle": puzzle})
