"""Asking the coach at the table. No view waits: the page asks again until the answer is there."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django.views.decorators.vary import vary_on_headers

from games import play
from games.coach import advice, analyses, jobs
from games.deals.policy import Withheld
from games.models import Game
from games.views.common.addresses import game_at_deal, own_game
from games.views.common.forms import cleaned
from games.views.common.htmx import HtmxRequest

from .forms import QuestionForm


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@vary_on_headers("HX-Request")
def coach(request: HtmxRequest, **address: str) -> HttpResponse:
    """A POST puts the question in `ask`, and a GET looks for its answer."""
    game = own_game(request, address["key"]) if "key" in address else game_at_deal(request, **address)
    fields = cleaned(QuestionForm(request.POST if request.method == "POST" else request.GET))
    question = fields["ask"] or "hint"
    if question == "deal":
        return _about_deal(request, game)
    try:
        if fields["version"] not in (None, game.version) or fields["attempt"] not in (None, game.attempt):
            raise play.Stale
        if request.method == "POST":
            advice.ask(game, question)
    except play.Stale as error:
        return _reply(request, game, advice.Advice("stale", str(error)), status=409)
    except Withheld as error:
        return _reply(request, game, advice.refusal(error))
    if request.htmx:
        return _reply(request, game, advice.advice(game, question))
    table = game.get_absolute_url()
    return redirect(f"{table}{'&' if '?' in table else '?'}ask={question}")


def _reply(request: HtmxRequest, game: Game, said: advice.Advice, status: int = 200) -> HttpResponse:
    if request.htmx:
        return HttpResponse(render_to_string("coach/_advice.html", {"advice": said}), status=status)
    messages.info(request, said.words, extra_tags="note")
    return redirect(game)


def _about_deal(request: HtmxRequest, game: Game) -> HttpResponse:
    opening = game.opening
    # In this order, so that a check which ends between the two is not missed.
    checking = jobs.is_being_checked(opening)
    analysis = analyses.of_deal(opening)
    if request.method == "POST" and not (analysis or checking):
        with suppress(jobs.Unavailable):
            jobs.check_deal(opening, game.deal.number)
            checking = True
    context = {"game": game, "analysis": analysis, "checking": checking}
    return HttpResponse(render_to_string("coach/_facts.html", context))
