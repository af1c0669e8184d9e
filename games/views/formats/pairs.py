"""Counting the pairs in a hand."""

from random import SystemRandom
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.engine import Suit
from games.engine.cards import DECK, SUIT_LABELS
from games.engine.pairs import pairs_in

from .forms import HandForm, first_error

CARDS_DEALT = 5
SUITS = {SUIT_LABELS[suit]: [card for card in DECK if card.suit == suit] for suit in Suit}


@require_safe
def pairs_page(request: HttpRequest) -> HttpResponse:
    """The hand is in the address."""
    if "deal" in request.GET:
        dealt = " ".join(card.code for card in SystemRandom().sample(DECK, CARDS_DEALT))
        return redirect(reverse("pairs", query={"hand": dealt}))
    form = HandForm(request.GET if "hand" in request.GET else None)
    context: dict[str, Any] = {"typed": form.typed, "suits": SUITS}
    if form.is_valid():
        context |= {"hand": form.cleaned_data["hand"], "pairs": pairs_in(form.cleaned_data["hand"])}
    elif form.is_bound:
        context["cause"] = first_error(form)
    return render(request, "formats/pairs.html", context, status=400 if "cause" in context else 200)
