"""Playing from a pasted or uploaded board, after a look at how it was read."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.deals import dealing, uploads
from games.engine import Rules, deal
from games.engine.catalogue import every_rules, options_key, options_label
from games.formats import FormatError, write_board
from games.formats.boards import BoardReading, UnsureBoard, could_be_reached, interpret_board
from games.play.table import board_view
from games.views.common.addresses import named_url
from games.views.common.game_menu import choice_of, full_name, menu_context, rules_chosen
from games.views.common.visitor import player_of

from .forms import BoardForm

EXAMPLE_DEAL = 1
MOST_NOTES = 20
MOST_GAMES = 3


@require_http_methods(["GET", "HEAD", "POST"])
def boards_page(request: HttpRequest) -> HttpResponse:
    """A post to `?show` gives the picture. Any other starts the game, unless the reading is in doubt."""
    posted = request.method == "POST"
    rules = rules_chosen(request.POST if posted else request.GET)
    form = BoardForm(request.POST, request.FILES) if posted else BoardForm()
    context: dict[str, Any] = {"form": form, "rules": rules, **menu_context(rules)}
    readings, question = _read(form, rules) if form.is_valid() else ((), None)
    if readings:
        source = form.file_name or form.cleaned_data["source"]
        if "show" not in request.GET and not question and not readings[0].unknown:
            dealt = uploads.keep(dealing.from_board(readings[0].position), player_of(request))
            return redirect(named_url(dealt, options_key(rules), source))
        context |= {
            "readings": [(each, board_view(each.position), each.notes[:MOST_NOTES]) for each in readings],
            "question": question,
            "label": options_label(rules),
            # The buttons beside a picture act on what is pictured, whatever is typed meanwhile.
            "pictured": {"text": form.content, "game": choice_of(rules), "source": source},
        }
    context["example"] = write_board(deal(rules, EXAMPLE_DEAL))
    return render(request, "formats/boards.html", context, status=form.status)


def _read(form: BoardForm, rules: Rules) -> tuple[Sequence[BoardReading], UnsureBoard | None]:
    """The one reading, or those to choose from and why. With none, the form says why."""
    try:
        board = interpret_board(form.content, rules, form.cleaned_data["lines"], fair=True)
    except UnsureBoard as question:
        readings, asked = question.readings, question
    except FormatError as error:
        form.refuse(f"{error} {_better_game(form.content, rules)}".strip())
        return (), None
    else:
        readings, asked = [board], None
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
