from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.background import presence
from games.formats.notation import walk
from games.models import Puzzle
from games.play.table import board_view
from games.puzzles import choosing, ratings
from games.templatetags.charts import chart_of
from games.views.common.htmx import HtmxRequest
from games.views.common.problems import Problem
from games.views.common.viewer import show_line
from games.views.common.visitor import player_of
from games.views.play.table import table_of

TRIES_CHARTED, TRIES_LISTED = 100, 8


def _puzzle(pk: int) -> Puzzle:
    if not (puzzle := Puzzle.objects.select_related("deal").filter(pk=pk).first()):
        raise Problem(404, "There is no puzzle with this number.")
    return puzzle


@require_safe
@never_cache
def puzzles_page(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    tries = ratings.tries_of(player)
    latest = list(tries.select_related("puzzle__deal").reverse()[:TRIES_CHARTED])
    history = [each.rating for each in reversed(latest) if each.counted]
    if len(latest) < TRIES_CHARTED:
        history.insert(0, ratings.newcomer().rating)
    todays = choosing.of_the_day()
    context = {
        "next": choosing.next_for(player),
        "todays": todays,
        "todays_try": tries.filter(puzzle=todays).first(),
        "board_view": todays and board_view(todays.position),
        "is_away": presence.is_away(),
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
    if puzzle := choosing.next_for(player_of(request)):
        return redirect(puzzle)
    messages.info(request, "There is no new puzzle for you just now.")
    return redirect("puzzles")


@require_http_methods(["GET", "HEAD", "POST"])
def puzzle_table(request: HtmxRequest, pk: int) -> HttpResponse:
    puzzle = _puzzle(pk)
    return table_of(request, lambda: choosing.game_at(player_of(request), puzzle))


@require_safe
@never_cache
def answer_page(request: HtmxRequest, pk: int) -> HttpResponse:
    puzzle = _puzzle(pk)
    if not ratings.tries_of(player_of(request)).filter(puzzle=puzzle).exists():
        raise Problem(403, "The answer is shown once you have tried the puzzle, or given it up.")
    moves = [step.move for step in walk(puzzle.answer, puzzle.position)]
    return show_line(request, "puzzles/answer.html", puzzle.position, moves, {"puzzle": puzzle})
