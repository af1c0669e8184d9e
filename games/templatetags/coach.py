"""The coach's strip at the table, and the choice of winnable deals."""

from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import reverse

from games.coach import advice, findings
from games.models import Game
from games.players import preferences

register = template.Library()


@register.inclusion_tag("coach/_strip.html")
def coach_strip(request: HttpRequest, game: Game) -> dict[str, Any]:
    """Without JavaScript, `ask` in the table's address names the question that is being answered."""
    deal, question = game.deal, request.GET.get("ask", "")
    if game.pk:
        url = reverse("coach", args=[game.key])
    else:
        url = reverse("coach-at-deal", args=[deal.variant, deal.source, deal.slug])
        url += game.query and "?" + game.query
    return {
        "game": game,
        "url": url,
        "rating": findings.rating_of(game.opening),
        "advice": question in advice.QUESTIONS and advice.advice(game, question),
    }


@register.inclusion_tag("coach/_deal_choice.html", takes_context=True)
def deal_choice(context: template.Context) -> dict[str, Any]:
    return {"preferences": context["preferences"], "difficulties": preferences.DIFFICULTIES}
