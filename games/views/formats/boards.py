"""Playing from a pasted or uploaded board, after a look at how it was read."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.coach import board_hint, jobs
from games.deals import dealing, uploads
from games.deals.policy import Access, Help, Withheld
from games.engine import Rules, deal
from games.engine.catalogue import GAMES, every_rules, full_key, options_key
from games.formats import FormatError, write_board
from games.formats.boards import BoardReading, UnsureBoard, could_be_reached, interpret_board
from games.play.table import board_view
from games.views.coach.waiting import is_poll, poll_reply
from games.views.common.addresses import named_url, whole_number
from games.views.common.game_menu import full_name, menu_context, rules_chosen
from games.views.common.problems import Problem
from games.views.common.visitor import player_of

from .forms import BoardForm

EXAMPLE_DEAL = 1
MOST_NOTES = 20
MOST_GAMES = 3


@require_http_methods(["GET", "HEAD", "POST"])
def boards_page(request: HttpRequest) -> HttpResponse:
    """A post to `?show` gives the picture. Any other starts the game, unless the reading is in doubt."""
    if request.method != "POST":
        if "hint" in request.GET:
            return _hint_page(request)
        return _page(request, BoardForm(), rules_chosen(request.GET))
    rules, form = rules_chosen(request.POST), BoardForm(request.POST, request.FILES)
    readings, question = _read(form, rules) if form.is_valid() else ((), None)
    if not readings:
        return _page(request, form, rules)
    board, source = readings[0], form.file_name or form.cleaned_data["source"]
    # The buttons beside a picture act on what is pictured, whatever is typed meanwhile.
    pictured = {"text": form.content, "game": full_key(rules), "source": source}
    try:
        if not question and not board.unknown and "show" not in request.GET:
            player, dealt = player_of(request), dealing.of_board(board.position)
            Access(player, dealt, rules).require(Help.PLAY)
            return redirect(named_url(uploads.keep(dealt, player), options_key(rules), source))
        if not question and board.unknown and "hint" in request.GET:
            job = board_hint.ask(player_of(request), board.position, {"text": form.content})
            return redirect(reverse("boards", query={"hint": job.pk}))
    except Withheld as error:
        form.refuse(error, error.status)
    shown = [(each, board_view(each.position), each.notes[:MOST_NOTES]) for each in readings]
    return _page(request, form, rules, readings=shown, question=question, pictured=pictured)


def _hint_page(request: HttpRequest) -> HttpResponse:
    """The board stays in the text box, to be brought up to date for the next hint."""
    job = board_hint.asked(player_of(request), whole_number(request.GET["hint"]) or 0)
    if is_poll(request):
        return poll_reply(request, job if job and job.is_open else None)
    if not job:
        raise Problem(404, _("That question has lapsed. Please ask again."))
    form = BoardForm(job.question["typed"])
    form.is_valid()
    hint = {"job": job, "picture": board_view(job.position), "choices": job.is_done and board_hint.tell(job)}
    return _page(request, form, job.position.rules, hint=hint, progress=job.is_open and jobs.progress(job))


def _page(request: HttpRequest, form: BoardForm, rules: Rules, **context: Any) -> HttpResponse:
    example = write_board(deal(rules, EXAMPLE_DEAL))
    context["games"] = sorted(GAMES.values(), key=lambda game: str(game.name))
    context |= {"form": form, "rules": rules, "name": full_name(rules), "example": example}
    return render(request, "formats/boards.html", context | menu_context(rules), status=form.status)


def _read(form: BoardForm, rules: Rules) -> tuple[Sequence[BoardReading], UnsureBoard | None]:
    """The one reading, or those to choose from and why. With none, the form says why."""
    asked = None
    try:
        board = interpret_board(form.content, rules, form.cleaned_data["lines"], fair=True)
    except UnsureBoard as question:
        readings, asked = question.readings, question
    except FormatError as error:
        form.refuse(f"{error} {_better_game(form.content, rules)}".strip())
        return (), None
    else:
        readings = [board]
    if readings[0].position.is_won:
        form.refuse(_("This board is won already, so there is nothing to play."))
        return (), None
    return readings, asked


def _better_game(text: str, chosen: Rules) -> str:
    """The likeliest fault in a good board is that the menu was left on another game, or other options."""
    # Each try reads the whole text, and no board is this long.
    if len(text) > 3000:
        return ""
    fitting: dict[str, Rules] = {}
    for rules in sorted(every_rules(), key=lambda rules: (rules.key != chosen.key, bool(options_key(rules)))):
        with suppress(FormatError):
            if rules.key not in fitting and could_be_reached(
                interpret_board(text, rules, fair=True).position
            ):
                fitting[rules.key] = rules
    names = list(map(full_name, fitting.values()))
    if not names:
        return ""
    return _("It could be a board of {games}. Check the game that is chosen.").format(
        games="; ".join(names[: 1 if chosen.key in fitting else MOST_GAMES])
    )
