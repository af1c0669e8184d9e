"""Asking the coach at the table. No view waits: the page asks again until the answer is there."""

from types import ModuleType
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django.views.decorators.vary import vary_on_headers

from games import play
from games.coach import dead_end, fair_hint, hint, jobs, lamp, verdict, way_back
from games.coach.advice import Advice, admit
from games.deals.policy import Access, Help, Withheld
from games.leaderboard.costs import cost_of_help
from games.models import Game
from games.views.common.addresses import game_at_deal, own_game
from games.views.common.forms import CountField, cleaned
from games.views.common.htmx import HtmxRequest

QUESTIONS = {"hint": hint, "longer": hint, "lamp": lamp, "rewind": way_back, "dead-end": dead_end}
# These look at hidden cards, whatever the player's setting.
QUESTIONS |= {"peek": hint, "peek-rewind": way_back}
ASKED_WITH = {"longer": {"longer": True}, "peek-rewind": {"peeks": True}}
# Put before a question, it says that the player has been told what the help costs.
AGREED = "agreed-"
WAIT_WHILE_AWAY = 3000


class QuestionForm(forms.Form):
    ask = forms.ChoiceField(
        choices=[(each, each) for each in (*QUESTIONS, *(AGREED + name for name in QUESTIONS), "deal")],
        required=False,
        error_messages={"invalid_choice": gettext_lazy("The coach has no question “%(value).20s”.")},
    )
    version = CountField()
    attempt = CountField()


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@vary_on_headers("HX-Request")
def coach(request: HtmxRequest, **address: str) -> HttpResponse:
    """A POST puts the question in `ask`, and a GET looks for its answer."""
    game = own_game(request, address["key"]) if "key" in address else game_at_deal(request, **address)
    is_asked = request.method == "POST"
    fields = cleaned(QuestionForm(request.POST if is_asked else request.GET))
    question, has_agreed = fields["ask"].removeprefix(AGREED) or "hint", fields["ask"].startswith(AGREED)
    if question == "deal":
        if is_asked:
            verdict.ask(Access.to(game))
        return HttpResponse(
            render_to_string("coach/_facts.html", {"game": game, "facts": verdict.tell(Access.to(game))})
        )
    if fields["version"] not in (None, game.version) or fields["attempt"] not in (None, game.attempt):
        said, status = Advice("stale", str(play.Stale())), 409
    else:
        said, status = _answer(game, question, is_asked=is_asked, has_agreed=has_agreed), 200
    if request.htmx:
        new_deal = reverse("new-deal", args=[game.variant], query=QueryDict(game.query))
        html = render_to_string("coach/_advice.html", {"advice": said, "new_deal": new_deal})
        return HttpResponse(html, status=status)
    if said.state in ("stale", "refused", "away", "busy"):
        messages.info(request, said.words, extra_tags="note")
        return redirect(game)
    table = game.get_absolute_url()
    return redirect(f"{table}{'&' if '?' in table else '?'}ask={question}")


def strip_context(request: HttpRequest, game: Game) -> dict[str, Any]:
    """For coach/_strip.html. Without JavaScript, `ask` in the table's address names the open question."""
    deal, question = game.deal, request.GET.get("ask", "")
    if game.pk:
        url = reverse("coach", args=[game.key])
    else:
        url = reverse(
            "coach-at-deal", args=[deal.variant, deal.source, deal.slug], query=QueryDict(game.query)
        )
    has_coach = game.mode not in (Game.Mode.PUZZLE, Game.Mode.RACE)
    return {
        "coach_url": url,
        "has_coach": has_coach,
        "facts": has_coach and verdict.tell(Access.to(game)),
        "advice": question in QUESTIONS and _answer(game, question, is_asked=False),
    }


def _answer(game: Game, question: str, *, is_asked: bool, has_agreed: bool = False) -> Advice:
    module: ModuleType = (
        fair_hint if question == "hint" and fair_hint.is_wanted(game) else QUESTIONS[question]
    )
    try:
        # Being told of a dead end is not help.
        if not has_agreed and module is not dead_end and (cost := cost_of_help(Access.to(game))):
            admit(game, Help.LAMP if question == "lamp" else Help.HINT)
            return Advice("cost", cost, offer=AGREED + question)
        if is_asked:
            module.ask(game, **ASKED_WITH.get(question, {}))
        said: Advice = module.tell(game)
    except jobs.Away as error:
        return Advice("away", str(error), WAIT_WHILE_AWAY)
    except Withheld as error:
        return Advice("refused", str(error))
    return said
