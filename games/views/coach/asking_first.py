"""A page that says what help would cost, before a form takes it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.deals.policy import Access, Help
from games.engine.catalogue import options_key
from games.leaderboard.costs import cost_of_help


def ask_first(request: HttpRequest, access: Access, wanted: Help) -> HttpResponse | None:
    """None if the post may go ahead. The page sends it again, with `agreed`. Raises Withheld."""
    if "agreed" in request.POST or not (cost := cost_of_help(access)):
        return None
    access.require(wanted)
    fields = {name: value for name, value in request.POST.items() if name != "csrfmiddlewaretoken"}
    return render(
        request,
        "coach/ask_first.html",
        {
            "deal": access.deal,
            "cost": cost,
            "fields": fields,
            "play_url": access.deal.url(options_key(access.rules)),
        },
    )
