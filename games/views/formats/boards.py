"""Playing from a pasted or uploaded board."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.deals import dealing
from games.engine import Rules, deal
from games.engine.catalogue import GAMES, every_rules, options_key
from games.formats import FormatError, read_board, write_board
from games.views.common.game_menu import menu_context, rules_chosen
from games.views.common.uploads import Sent, sent_with
from games.views.play.lobby import PICTURED_DEAL


@require_http_methods(["GET", "HEAD", "POST"])
def boards_page(request: HttpRequest) -> HttpResponse:
    posted = request.method == "POST"
    rules = rules_chosen(request.POST if posted else request.GET)
    sent = sent_with(request) if posted else Sent()
    if posted and not sent.cause:
        try:
            position = read_board(sent.text, rules)
        except FormatError as error:
            sent.refuse(f"{error} {_better_game(sent.text, rules)}".strip())
        else:
            if not position.is_won:
                return redirect(dealing.from_board(position).url(options_key(rules)))
            sent.refuse("Every card of this board is home already, so there is nothing to play.")
    examples = [(game, write_board(deal(game, PICTURED_DEAL))) for game in GAMES.values()]
    context = {"sent": sent, "examples": examples, **menu_context(rules)}
    return render(request, "formats/boards.html", context, status=sent.status)


def _better_game(text: str, chosen: Rules) -> str:
    """The likeliest fault in a good board is that the menu was left on another game."""
    for rules in every_rules():
        with suppress(FormatError):
            if rules.key != chosen.key and read_board(text, rules):
                return f"It looks like a board of {rules.name}: choose that game."
    return ""
