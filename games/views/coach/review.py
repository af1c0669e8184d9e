"""The review of a finished game."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.coach import jobs
from games.coach.review import Review
from games.deals.policy import Withheld
from games.views.common.addresses import own_game
from games.views.common.htmx import HtmxRequest
from games.views.common.problems import Problem
from games.views.common.viewer import show_game

from .waiting import is_poll, poll_reply


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def review_page(request: HtmxRequest, key: str) -> HttpResponse:
    game = own_game(request, key)
    if not game.is_over:
        raise Problem(400, "A game is reviewed once it has been won or given up.")
    review = Review(game)
    if request.method == "POST":
        try:
            review.ask()
        except Withheld as error:
            messages.info(request, str(error))
        return redirect("review", key)
    pending = review.job if review.is_waiting else None
    if is_poll(request):
        return poll_reply(request, pending)
    if "at" not in request.GET and review.turning_point:
        return redirect(f"{request.path}?at={review.turning_point}")
    context = {"game": game, "review": review, "progress": pending and jobs.progress(pending)}
    return show_game(request, "coach/review.html", game, context)
