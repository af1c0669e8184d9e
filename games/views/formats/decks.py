"""Reading a deck file, marking outputs against it, and playing one of its decks."""

from pathlib import Path
from random import Random, SystemRandom
from typing import Any

from django.contrib import messages
from django.contrib.staticfiles import finders
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.deals import dealing, uploads
from games.engine.catalogue import GAMES
from games.engine.options import counted
from games.formats import FormatError, read_decks
from games.formats.decks import CONTEST_NUMBERING, MAX_DECKS
from games.formats.decks.generating import random_deck_file
from games.views.common.addresses import named_url, options_from
from games.views.common.downloads import text_file
from games.views.common.problems import Problem
from games.views.common.uploads import unsealed
from games.views.common.visitor import player_of

from .deck_results import DeckResults
from .forms import (
    MOST_TEST_DECKS,
    SUIT_ORDERS,
    DecksForm,
    PlayDeckForm,
    TestFileForm,
    first_error,
)
from .marks import MOST_OUTPUTS, marked

DECKS_A_PAGE = 20
CONTEST_GAME = GAMES["klondike"]


@require_http_methods(["GET", "HEAD", "POST"])
def decks_page(request: HttpRequest) -> HttpResponse:
    """Every button posts the whole form, which carries the file and the results."""
    form = DecksForm(request.POST, request.FILES) if request.method == "POST" else _blank_or_sample(request)
    context: dict[str, Any] = {
        "form": form,
        "numbering": CONTEST_NUMBERING,
        "suit_orders": SUIT_ORDERS,
        "most_decks": MAX_DECKS,
        "most_outputs": MOST_OUTPUTS,
        "most_test_decks": MOST_TEST_DECKS,
    }
    is_valid = form.is_valid()
    if form.is_bound:
        context["numbering"] = form.cleaned_data.get("numbering")
    try:
        if is_valid and (download := _fill(context, form)):
            return download
    except FormatError as error:
        form.refuse(error)
    except ValidationError as error:
        form.refuse(error.message)
    return render(request, "formats/decks.html", context, status=form.status)


def _blank_or_sample(request: HttpRequest) -> DecksForm:
    if "sample" not in request.GET:
        return DecksForm()
    return DecksForm({"text": Path(str(finders.find("sample-decks.txt"))).read_text(encoding="utf-8")})


def _fill(context: dict[str, Any], form: DecksForm) -> HttpResponse | None:
    """Put the results in the context, as far as they get, or give the download that was asked for."""
    if form.uses_results:
        field = form.cleaned_data["reading"]
        results = DeckResults.from_field(field)
    else:
        numbering = form.cleaned_data["numbering"]
        results = DeckResults.of(read_decks(form.content, numbering), form.file_name, numbering)
        field = results.as_field()
    context |= {"reading": field, "numbering": results.numbering, **_page(form, results)}
    if "download" in form.data:
        return text_file("".join(deck.text for deck in results.decks(results.numbers)), "face-ups.txt")
    if "mark" in form.data:
        context |= marked(form, results)
    return None


def _page(form: DecksForm, results: DeckResults) -> dict[str, Any]:
    faulty, in_error = results.faulty, results.in_error
    # Each button of the pager says which list it turns; Go takes its page from the menu.
    shown, _, number = form.cleaned_data.get("page", "").partition(" ")
    only_faulty = shown == "faulty" and bool(faulty)
    pages = Paginator(faulty if only_faulty else results.numbers, DECKS_A_PAGE)
    page = pages.get_page(form.cleaned_data.get("wanted") if number == "wanted" else number)
    decks = results.decks(page)
    return {
        "results": results,
        "suit_order": SUIT_ORDERS[results.numbering],
        "in_error": in_error,
        "with_warnings": len(faulty) - in_error,
        "shown": "faulty" if only_faulty else "all",
        "page": page,
        "page_text": "".join(deck.text for deck in decks),
        "decks": [
            (
                deck,
                [rules for rules in GAMES.values() if deck.can_start(rules)],
                results.file_name,
            )
            for deck in decks
        ],
        "contest_game": CONTEST_GAME,
    }


@require_POST
def download_marks(request: HttpRequest) -> HttpResponse:
    try:
        table = unsealed(request.POST.get("marks", ""), "marks")
    except ValidationError as error:
        raise Problem(400, "The page has lost its copy of the marks. Mark the outputs again.") from error
    response = text_file(table.decode(), "marks.csv")
    response["Content-Type"] = "text/csv; charset=utf-8"
    return response


@require_safe
def download_test_file(request: HttpRequest) -> HttpResponse:
    form = TestFileForm(request.GET)
    if not form.is_valid():
        raise Problem(400, first_error(form))
    seed = SystemRandom().getrandbits(128)
    return text_file("".join(random_deck_file(form.cleaned_data["count"], Random(seed))), "decks.txt")


@require_POST
def play_deck(request: HttpRequest) -> HttpResponse:
    options = options_from(request.POST.get("game", CONTEST_GAME.key), request.POST)
    form = PlayDeckForm(request.POST)
    if not form.is_valid():
        raise Problem(400, first_error(form))
    deck, title = form.cleaned_data["cards"], form.cleaned_data["title"]
    if not deck.can_start(options.rules):
        raise Problem(400, f"{options.rules.name} cannot be dealt from a deck of {len(deck.cards)} cards.")
    if deck.missing:
        lacked = counted(len(deck.missing), "card")
        messages.info(request, f"The deck lacked {lacked}, now shuffled into the bottom of the stock.")
    # The same deck always gets the same shuffle, and so the same deal, but only this site can tell which.
    chance = Random(salted_hmac("cardsite.short-deck", bytes(deck.cards), algorithm="sha256").digest())
    dealt = uploads.keep(dealing.from_cards(options.rules, deck.completed(chance)), player_of(request))
    return redirect(named_url(dealt, options.query, title, form.cleaned_data["part"]))
