"""The table: showing a game, and taking its moves."""

from collections.abc import Callable
from functools import cache
from math import ceil
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext
from django.views.decorators.http import require_http_methods

from games import play
from games.coach import dead_end
from games.deals import policy
from games.engine import IllegalMove, narration
from games.formats import FormatError
from games.formats.typed import typed
from games.models import Game
from games.models.game import LONGEST_GAP_MS, milliseconds
from games.play.table import Table, brings_dead_mans_hand
from games.players import preferences
from games.templatetags.board import board_html
from games.views.common.addresses import game_at_deal, own_game
from games.views.common.htmx import HtmxRequest
from games.views.common.problems import Problem
from games.views.common.visitor import reread_player

from .forms import Post, read_post, sign_time, signed_time
from .panels import GUIDED_MODES, guide_context, notice_context, page_context
from .presence import note_table

BANG = gettext_noop("BANG! You're Dead. You got the Dead Man's Hand.")
CONTROLS: dict[str, tuple[Callable[[Game], None], str]] = {
    "redo": (play.redo, gettext_noop("Redone.")),
    "restart": (play.restart, gettext_noop("Back at the deal.")),
    "finish": (play.finish, ""),
    "pause": (play.pause, gettext_noop("Paused.")),
    "resume": (play.resume, gettext_noop("Resumed.")),
    "give-up": (play.give_up, gettext_noop("You gave up this game.")),
}
# Said by a page as it is hidden and shown. They change the clock, but not the version.
PRESENCE = {"away": play.leave, "back": play.come_back}
# A board from the browser's history would be stale.
HEADERS = {"Cache-Control": "no-store", "Vary": "HX-Request"}


class Remark(NamedTuple):
    """For the live region."""

    words: str = ""
    tone: str = ""  # "refusal", "note" or "bang"; with none it is heard but not seen


@require_http_methods(["GET", "HEAD", "POST"])
def deal_table(request: HtmxRequest, variant: str, source: str, slug: str) -> HttpResponse:
    return table_of(request, lambda: game_at_deal(request, variant, source, slug))


@require_http_methods(["GET", "HEAD", "POST"])
def game_table(request: HtmxRequest, key: str) -> HttpResponse:
    return table_of(request, lambda: own_game(request, key))


def table_of(request: HtmxRequest, load: Callable[[], Game]) -> HttpResponse:
    """Show the game, or do what is posted to it."""
    game = load()
    if request.method != "POST":
        if not request.htmx:
            note_table(request, game)
        return show_table(request, game, _carried_remark(request))
    post = read_post(request.POST)
    if not (request.htmx or post.key):
        post = post._replace(key=play.NO_SCRIPTS)
    game.post_late_ms = post.late_ms
    if not game.pk and (dealt := signed_time(request.POST)):
        game.played_at = dealt
    if post.action in PRESENCE:
        PRESENCE[post.action](game, post.key)
        # A beacon can send no header, and reads no reply.
        return show_table(request, game, Remark()) if request.htmx else HttpResponse(status=204)
    version, last_post = game.version, game.post_key
    try:
        _require_current(post, game)
        try:
            remark = _act(post, game)
        finally:
            if game.version == version:
                game.post_key = last_post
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
    note_table(request, game)
    messages.info(request, remark.words, extra_tags=remark.tone)
    return redirect(game)


def _require_current(post: Post, game: Game) -> None:
    if post.version is None:
        raise Problem(400, _("The post does not say which version of the game it was made on."))
    # A first move that is sent again must not begin the next attempt.
    if post.version != game.version or (not game.pk and post.attempt not in (None, game.attempt)):
        raise play.Stale


def _act(post: Post, game: Game) -> Remark:
    game.post_key = post.key
    if post.back_to is not None:
        play.rewind(game, post.back_to)
        words = (
            _("Back at move {number}.").format(number=game.moves) if game.moves else _("Back at the deal.")
        )
    elif post.action == "move":
        autoplay = game.player.preferences.get("autoplay", preferences.DEFAULTS["autoplay"])
        if post.carried:
            steps = play.carry(game, post.carried, autoplay=autoplay)
        else:
            steps = play.move(game, post.move, autoplay=autoplay)
        if brings_dead_mans_hand(steps) and not (game.is_over or game.deadline):
            return Remark(_(BANG), "bang")
        words = str(narration.report(steps)) if steps else _("That card had already gone home.")
    elif post.action == "undo":
        play.undo(game, post.ply)
        words = _("Undone.")
    elif post.action in CONTROLS:
        control, said = CONTROLS[post.action]
        control(game)
        words = _(said)
    else:
        raise Problem(400, _("The table has no action “{given}”.").format(given=post.action[:20]))
    if game.is_over and game.goal_key:
        return Remark(_("Solved.") if game.status == Game.Status.WON else _("Not solved."))
    if game.ran_out:
        return Remark(_("No moves left. The game is over."))
    if game.status == Game.Status.WON:
        words = ngettext("You won in {count} move.", "You won in {count} moves.", game.moves)
        return Remark(words.format(count=game.moves))
    return Remark(words)


def _carried_remark(request: HtmxRequest) -> Remark:
    """Without JavaScript, what a move did is carried across the redirect."""
    if request.htmx:
        return Remark()
    remarks = [Remark(str(each), each.extra_tags or "note") for each in messages.get_messages(request)]
    return remarks[-1] if remarks else Remark()


def show_table(request: HtmxRequest, game: Game, remark: Remark, status: int = 200) -> HttpResponse:
    table, wait = Table(game), 0
    # A page with no scripts cannot ask, so it is asked for. The reply to a move never waits for this.
    if table.stuck is None and (request.method == "GET" or not request.htmx):
        dead_end.ask(game)
        said = dead_end.tell(game)
        table.stuck, wait = None if said.wait else game.is_stuck, said.wait
    if table.stuck:
        play.note_dead_end(game)
    if (table.stuck or table.stalled) and remark.words and not remark.tone:
        more = _("No moves left.") if table.stuck else _("A whole pass, and no card played.")
        remark = Remark(f"{remark.words} {more}")
    allowed = table.allowed
    context: dict[str, Any] = {"game": game, "table": table, "allowed": allowed, "remark": remark}
    if not table.live or table.stuck or table.stalled or "finish" in allowed or remark.tone == "bang":
        context["notice"] = render_to_string("play/_notice.html", context | notice_context(game))
    if game.mode in GUIDED_MODES and table.live:
        context["guide"] = render_to_string("play/_guide.html", guide_context(game))
    picked = None if request.htmx else game.rules.named.get(request.GET.get("pick", ""))
    board = board_html(
        table, _state(table, allowed, remark), picked, context.get("notice", ""), context.get("guide", "")
    )
    if request.htmx:
        return HttpResponse(board, status=status, headers=HEADERS)
    context |= {
        "board": board,
        "reload_in": ceil(wait / 1000),
        "typed": typed(game.rules),
        "longest_gap": policy.may_pause(game) and LONGEST_GAP_MS,
        **page_context(request, table),
    }
    response = render(request, "play/table.html", context, status=status)
    for name, value in HEADERS.items():
        response[name] = value
    return response


def _state(table: Table, allowed: list[str], remark: Remark) -> dict[str, str | int]:
    """For the scripts."""
    game, now = table.game, timezone.now()
    limit = game.clock_limit
    if game.deadline and not game.pk:
        limit += max(milliseconds(game.deadline - now), 0)
    return {
        "url": _game_url().replace("KEY", game.key) if game.pk else game.get_absolute_url(),
        "version": game.version,
        "attempt": game.attempt,
        "post": game.post_key,
        "ply": game.ply,
        "status": game.status,
        "allowed": " ".join(allowed),
        "made": game.moves,
        "progress": int(100 * table.position.progress),
        "stuck": bool(table.stuck),
        "undecided": table.stuck is None,
        "clock": game.elapsed_at(now),
        "clock_limit": limit,
        "clock_from": not game.pk and sign_time(now),
        "words": remark.words,
        "tone": remark.tone,
    }


@cache
def _game_url() -> str:
    return reverse("game", args=["KEY"])
