"""Reading a deck file, and playing one of its decks."""

from functools import lru_cache
from pathlib import Path
from random import SystemRandom
from typing import Any

from django.contrib import messages
from django.contrib.staticfiles import finders
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from games.deals import dealing
from games.engine.catalogue import GAMES
from games.engine.options import counted
from games.formats import FormatError, read_decks, read_hand
from games.formats.deck import CONTEST_NUMBERING, NUMBERINGS, Deck
from games.formats.decks import MAX_DECKS, DeckFile
from games.views.common.addresses import options_from
from games.views.common.downloads import text_file
from games.views.common.problems import Problem
from games.views.common.uploads import LONGEST_IN_BOX, Sent, sent_with

DECKS_A_PAGE = 20
FILE_WARNINGS_SHOWN = 20
MOST_WARNINGS_REMEMBERED = 50_000  # a file can give a million
CONTEST_GAME = GAMES["klondike"]
SUIT_ORDERS = {
    key: ", ".join(cards[ace].suit.word for ace in (1, 14, 27, 40)) for key, cards in NUMBERINGS.items()
}


@require_http_methods(["GET", "HEAD", "POST"])
def decks_page(request: HttpRequest) -> HttpResponse:
    """Every page of the results, and the download, is a post of the whole form."""
    numbering = request.POST.get("numbering", CONTEST_NUMBERING)
    sent = (
        sent_with(request) if request.method == "POST" else _sample() if "sample" in request.GET else Sent()
    )
    context = {"sent": sent, "numbering": numbering, "suit_orders": SUIT_ORDERS, "most_decks": MAX_DECKS}
    if sent.text and not sent.cause:
        try:
            reading = _read(sent.text, numbering)
        except FormatError as error:
            sent.refuse(error)
        else:
            if "download" in request.POST:
                return text_file(reading.text, "face-ups.txt")
            context |= _results(request, reading)
    return render(request, "formats/decks.html", context, status=sent.status)


_read_remembering = lru_cache(maxsize=1)(read_decks)


def _read(text: str, numbering: str) -> DeckFile:
    """A long file takes seconds, so the last one is remembered. Any other process just reads it again."""
    if len(text) <= LONGEST_IN_BOX:
        return read_decks(text, numbering)
    reading = _read_remembering(text, numbering)
    if sum(len(deck.warnings) for deck in reading.decks) > MOST_WARNINGS_REMEMBERED:
        _read_remembering.cache_clear()
    return reading


def _sample() -> Sent:
    text = Path(str(finders.find("sample-decks.txt"))).read_text(encoding="utf-8")
    return Sent(text, text)


def _results(request: HttpRequest, reading: DeckFile) -> dict[str, Any]:
    faulty = [deck for deck in reading.decks if deck.errors or deck.warnings]
    # Each button of the pager says which list it turns; Go takes its page from the menu.
    shown, _, number = request.POST.get("page", "").partition(" ")
    only_faulty = shown == "faulty" and bool(faulty)
    pages = Paginator(faulty if only_faulty else reading.decks, DECKS_A_PAGE)
    page = pages.get_page(request.POST.get("wanted") if number == "wanted" else number)
    in_error = sum(bool(deck.errors) for deck in faulty)
    return {
        "reading": reading,
        "in_error": in_error,
        "with_warnings": len(faulty) - in_error,
        "file_warnings": reading.warnings[:FILE_WARNINGS_SHOWN],
        "more_warnings": len(reading.warnings[FILE_WARNINGS_SHOWN:]),
        "shown": "faulty" if only_faulty else "all",
        "page": page,
        "page_text": "".join(deck.text for deck in page),
        "decks": [(deck, [rules for rules in GAMES.values() if deck.can_start(rules)]) for deck in page],
        "contest_game": CONTEST_GAME,
    }


@require_POST
def play_deck(request: HttpRequest) -> HttpResponse:
    options = options_from(request.POST.get("game", CONTEST_GAME.key), request.POST)
    try:
        deck = Deck(number=1, line=1, cards=read_hand(request.POST.get("cards", "")))
    except FormatError as error:
        raise Problem(400, error) from error
    if not deck.can_start(options.rules):
        raise Problem(400, f"{options.rules.name} cannot be dealt from a deck of {len(deck.cards)} cards.")
    if deck.missing:
        lacked = counted(len(deck.missing), "card")
        messages.info(request, f"The deck lacked {lacked}, now shuffled into the bottom of the stock.")
    return redirect(dealing.from_cards(options.rules, deck.completed(SystemRandom())).url(options.query))
