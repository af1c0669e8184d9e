"""The table: showing a game, and taking its moves."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from games import play
from games.engine import IllegalMove, legal_moves
from games.formats import FormatError
from games.formats.notation import PILES, write_move
from games.models import Game
from games.models.game import LONGEST_GAP
from games.play import narration
from games.play.table import DEAD_MANS_HAND, Table, brings_dead_mans_hand
from games.players import preferences
from games.views.common.addresses import game_at_deal, own_game, whole_number
from games.views.common.htmx import HtmxRequest
from games.views.common.problems import Problem
from games.views.common.visitor import reread_player

BANG = "BANG! You're Dead. You got the Dead Man's Hand."
CONTROLS: dict[str, tuple[Callable[[Game], None], str]] = {
    "undo": (play.undo, "Undone."),
    "redo": (play.redo, "Redone."),
    "restart": (play.restart, "Back at the deal."),
    "finish": (play.finish, ""),
    "pause": (play.pause, "Paused."),
    "resume": (play.resume, "Resumed."),
    "give-up": (play.give_up, "You gave up this game."),
}
# A board from the browser's history would be stale.
HEADERS = {"Cache-Control": "no-store", "Vary": "HX-Request"}


class Remark(NamedTuple):
    """For the live region."""

    words: str = ""
    tone: str = ""  # "refusal", "note" or "bang"; with none it is heard but not seen


@require_http_methods(["GET", "HEAD", "POST"])
def deal_table(request: HtmxRequest, variant: str, source: str, slug: str) -> HttpResponse:
    return _table(request, lambda: game_at_deal(request, variant, source, slug))


@require_http_methods(["GET", "HEAD", "POST"])
def game_table(request: HtmxRequest, key: str) -> HttpResponse:
    return _table(request, lambda: own_game(request, key))


def _table(request: HtmxRequest, load: Callable[[], Game]) -> HttpResponse:
    game = load()
    if request.method != "POST":
        return show_table(request, game, _carried_remark(request))
    try:
        _require_current(request, game)
        remark = _act(request, game)
    except play.Stale as error:
        # The player may have been stored by the request that won the race.
        reread_player(request)
        return show_table(request, load(), Remark(str(error), "refusal"), status=409)
    except (IllegalMove, play.Refused) as error:
        return show_table(request, game, Remark(str(error), "refusal"), status=422)
    except FormatError as error:
        return show_table(request, game, Remark(str(error), "refusal"), status=400)
    if request.htmx:
        return show_table(request, game, remark)
    messages.info(request, remark.words, extra_tags=remark.tone)
    return redirect(game)


def _require_current(request: HtmxRequest, game: Game) -> None:
    if (version := whole_number(request.POST.get("version", ""))) is None:
        raise Problem(400, "The post does not say which version of the game it was made on.")
    # A first move that is sent again must not begin the next attempt.
    attempt = request.POST.get("attempt", str(game.attempt))
    if version != game.version or (not game.pk and attempt != str(game.attempt)):
        raise play.Stale


def _act(request: HtmxRequest, game: Game) -> Remark:
    action = request.POST.get("do", "move")
    if "back-to" in request.POST:
        ply = whole_number(request.POST.get("back-to", ""))
        play.rewind(game, game.ply if ply is None else ply)
        words = f"Back at move {game.moves}." if game.moves else CONTROLS["restart"][1]
    elif action == "move":
        steps = play.move(
            game, request.POST.get("move", ""), autoplay=preferences.of(game.player)["autoplay"]
        )
        if brings_dead_mans_hand(steps) and not game.is_over:
            return Remark(BANG, "bang")
        words = narration.report(steps)
    elif action in CONTROLS:
        control, words = CONTROLS[action]
        control(game)
    else:
        raise Problem(400, f"The table has no action “{action[:20]}”.")
    return Remark(f"You won in {game.moves} moves." if game.status == Game.Status.WON else words)


def _carried_remark(request: HtmxRequest) -> Remark:
    """Without JavaScript, what a move did is carried across the redirect."""
    if request.htmx:
        return Remark()
    remarks = [Remark(str(each), each.extra_tags or "note") for each in messages.get_messages(request)]
    return remarks[-1] if remarks else Remark()


def show_table(request: HtmxRequest, game: Game, remark: Remark, status: int = 200) -> HttpResponse:
    table = Table(game)
    if table.stuck and remark.words and not remark.tone:
        remark = Remark(f"{remark.words} No moves left.")
    allowed, clock = table.allowed, game.elapsed_at(timezone.now())
    context: dict[str, Any] = {
        "game": game,
        "table": table,
        "allowed": allowed,
        "remark": remark,
        "has_notice": not table.live or table.stuck or "finish" in allowed or remark.tone == "bang",
        "dead_mans_hand": DEAD_MANS_HAND,
        # For the scripts.
        "state": {
            "url": game.get_absolute_url(),
            "version": game.version,
            "attempt": game.attempt,
            "status": game.status,
            "allowed": " ".join(allowed),
            "clock": clock,
            "clock_limit": game.elapsed_at(game.played_at + LONGEST_GAP) if game.clock_runs else clock,
            "words": remark.words,
            "tone": remark.tone,
        },
    }
    if request.htmx:
        # The context processors are left out: this is the hot path.
        return HttpResponse(render_to_string("play/_board.html", context), status=status, headers=HEADERS)
    response = render(request, "play/table.html", context | _page_context(request, table), status=status)
    for name, value in HEADERS.items():
        response[name] = value
    return response


def _page_context(request: HtmxRequest, table: Table) -> dict[str, Any]:
    """What the whole page needs besides the board, chiefly for play without JavaScript."""
    position = table.position
    choices = [
        (write_move(move, position), narration.instruction(position, move), move.source.label)
        for move in (legal_moves(position) if table.live else [])
    ]
    return {
        "choices": choices,
        "picked": PILES.get(request.GET.get("pick", "")),
        "carried_query": QueryDict(table.game.query).dict(),
        "preferences_form": preferences.PreferencesForm(initial=preferences.of(table.game.player)),
    }
