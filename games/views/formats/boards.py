"""Playing from a pasted or uploaded board, after a look at how it was read."""

from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.deals import dealing, uploads
from games.engine import Rules, deal
from games.engine.catalogue import GAMES, every_rules, options_key, options_label
from games.formats import FormatError, write_board
from games.formats.boards import READ_AS, BoardReading, Order, interpret_board
from games.play.table import board_view
from games.views.common.addresses import named_url
from games.views.common.game_menu import choice_of, menu_context, rules_chosen
from games.views.common.visitor import player_of

from .forms import BoardForm

EXAMPLE_DEAL = 1
MOST_NOTES = 20


@require_http_methods(["GET", "HEAD", "POST"])
def boards_page(request: HttpRequest) -> HttpResponse:
    """A post to `?show` gives the picture. Any other starts the game, unless the reading is in doubt."""
    posted = request.method == "POST"
    rules = rules_chosen(request.POST if posted else request.GET)
    form = BoardForm(request.POST, request.FILES) if posted else BoardForm()
    context: dict[str, Any] = {"form": form, "rules": rules, **menu_context(rules)}
    if form.is_valid() and (board := _read(form, rules)):
        source = form.file_name or form.cleaned_data["source"]
        if "show" not in request.GET and not board.doubt:
            dealt = uploads.keep(dealing.from_board(board.position), player_of(request))
            return redirect(named_url(dealt, options_key(rules), source))
        context |= {
            "board": board,
            "notes": [note for note in board.notes if note not in READ_AS.values()][:MOST_NOTES],
            "board_view": board_view(board.position),
            "label": options_label(rules),
            "other_order": board.order and next(order for order in Order if order != board.order),
            # Play and the other reading act on what is pictured, whatever is typed meanwhile.
            "pictured": {"text": form.content, "game": choice_of(rules), "source": source},
        }
    context["examples"] = [(game, write_board(deal(game, EXAMPLE_DEAL))) for game in GAMES.values()]
    return render(request, "formats/boards.html", context, status=form.status)


def _read(form: BoardForm, rules: Rules) -> BoardReading | None:
    try:
        board = interpret_board(form.content, rules, form.cleaned_data["lines"])
    except FormatError as error:
        form.refuse(f"{error} {_better_game(form.content, rules)}".strip())
        return None
    if board.position.is_won:
        form.refuse("This board is won already, so there is nothing to play.")
        return None
    return board


def _better_game(text: str, chosen: Rules) -> str:
    """The likeliest fault in a good board is that the menu was left on another game, or other options."""
    # Each try reads the whole text, and no board is this long.
    if len(text) > 3000:
        return ""
    for rules in sorted(every_rules(), key=lambda rules: (rules.key != chosen.key, bool(options_key(rules)))):
        with suppress(FormatError):
            if rules != chosen and not interpret_board(text, rules).doubt:
                name = ", ".join(filter(None, [str(rules.name), options_label(rules)]))
                return f"It looks like a board of {name}: choose that game."
    return ""
