"""Counting the pairs in a hand."""

from random import SystemRandom
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.engine import Suit
from games.engine.cards import DECK
from games.engine.pairs import pairs_in
from games.formats import FormatError, read_hand

CARDS_DEALT = 5
SUITS = {suit.word: [card for card in DECK if card.suit == suit] for suit in Suit}


@require_safe
def pairs_page(request: HttpRequest) -> HttpResponse:
    """The hand is in the address: typed as one `hand`, or picked as one for each card."""
    if "deal" in request.GET:
        dealt = " ".join(card.code for card in SystemRandom().sample(DECK, CARDS_DEALT))
        return redirect(reverse("pairs", query={"hand": dealt}))
    typed = " ".join(request.GET.getlist("hand")).strip()
    context: dict[str, Any] = {"typed": typed, "suits": SUITS}
    if "hand" in request.GET:
        try:
            hand = read_hand(typed)
            context |= {"hand": hand, "pairs": pairs_in(hand)}
        except FormatError as error:
            context["cause"] = str(error)
    return render(request, "formats/pairs.html", context, status=400 if "cause" in context else 200)
