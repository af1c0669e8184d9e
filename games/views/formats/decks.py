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
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.deals import dealing, uploads
from games.deals.policy import Access, Help
from games.engine.catalogue import GAMES
from games.formats import FormatError, read_decks
from games.formats.decks import CONTEST_NUMBERING, MAX_DECKS, Deck, TwoReadings
from games.formats.decks.generating import random_deck_file
from games.formats.decks.mistakes import SUIT_ORDERS, listed
from games.views.common.addresses import named_url, options_from
from games.views.common.downloads import text_file
from games.views.common.problems import Problem
from games.views.common.uploads import MOST_OUTPUTS, too_many_outputs
from games.views.common.visitor import player_of

from .deck_results import DeckResults
from .forms import (
    MOST_TEST_DECKS,
    DecksForm,
    PlayDeckForm,
    TestFileForm,
    first_error,
)
from .marks import marks_context, sheet_from

DECKS_A_PAGE = 20
CONTEST_GAME = GAMES["klondike"]


@require_http_methods(["GET", "HEAD", "POST"])
def decks_page(request: HttpRequest) -> HttpResponse:
    """Every button posts the whole form, which carries the file and the results."""
    form = DecksForm(request.POST, request.FILES) if request.method == "POST" else _blank_or_sample(request)
    context: dict[str, Any] = {
        "form": form,
        "numbering": CONTEST_NUMBERING,
        "suit_orders": {key: listed(suits) for key, suits in SUIT_ORDERS.items()},
        "too_many_outputs": too_many_outputs(),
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
    except TwoReadings as question:
        context["question"] = question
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
    field, numbering = form.cleaned_data["reading"], form.cleaned_data["numbering"]
    results = DeckResults.from_field(field) if field else None
    if not results or results.key != form.reading_key:
        reading = read_decks(form.content, numbering, form.way)
        results = DeckResults.of(reading, form.reading_key, form.file_name, numbering)
        field = results.as_field()
    context |= {"reading": field, **_page(form, results)}
    if "download" in form.data and (field == form.cleaned_data["reading"] or not results.in_error):
        return text_file("".join(deck.text for deck in results.decks(results.numbers)), "face-ups.txt")
    context |= marks_context(form, results)
    return None


def _page(form: DecksForm, results: DeckResults) -> dict[str, Any]:
    faulty, in_error = results.faulty, results.in_error
    # Each button of the pager says which list it turns; Go takes its page from the menu.
    shown, _space, number = form.cleaned_data.get("page", "").partition(" ")
    only_faulty = shown == "faulty" and bool(faulty)
    pages = Paginator(faulty if only_faulty else results.numbers, DECKS_A_PAGE)
    page = pages.get_page(form.cleaned_data.get("wanted") if number == "wanted" else number)
    decks = results.decks(page)
    return {
        "results": results,
        "suit_order": listed(SUIT_ORDERS[results.numbering]),
        "in_error": in_error,
        "with_warnings": len(faulty) - in_error,
        "shown": "faulty" if only_faulty else "all",
        "page": page,
        "page_text": "".join(deck.text for deck in decks),
        "decks": decks,
    }


@require_POST
def download_marks(request: HttpRequest) -> HttpResponse:
    try:
        table = sheet_from(request.POST.get("marks", ""))["csv"]
    except ValidationError as error:
        raise Problem(400, _("The page has lost its copy of the marks. Mark the outputs again.")) from error
    response = text_file(table, "marks.csv")
    response["Content-Type"] = "text/csv; charset=utf-8"
    return response


@require_safe
def download_test_file(request: HttpRequest) -> HttpResponse:
    form = TestFileForm(request.GET)
    if not form.is_valid():
        raise Problem(400, first_error(form))
    seed = SystemRandom().getrandbits(128)
    return text_file("".join(random_deck_file(form.cleaned_data["count"], Random(seed))), "decks.txt")


@require_safe
def choose_game(request: HttpRequest) -> HttpResponse:
    """The games that a deck can start, each with its options."""
    form = PlayDeckForm(request.GET)
    if not form.is_valid():
        raise Problem(400, first_error(form))
    deck: Deck = form.cleaned_data["cards"]
    games = [
        (rules, [(option, rules.chosen(option)) for option in rules.options])
        for rules in sorted(GAMES.values(), key=lambda rules: (rules is not CONTEST_GAME, str(rules.name)))
        if deck.can_start(rules)
    ]
    return render(request, "formats/choose_game.html", form.cleaned_data | {"deck": deck, "games": games})


@require_POST
def play_deck(request: HttpRequest) -> HttpResponse:
    options = options_from(request.POST.get("game", CONTEST_GAME.key), request.POST)
    form = PlayDeckForm(request.POST)
    if not form.is_valid():
        raise Problem(400, first_error(form))
    deck, title = form.cleaned_data["cards"], form.cleaned_data["title"]
    if not deck.can_start(options.rules):
        cause = _("{game} cannot be dealt from a deck of {count} cards.")
        raise Problem(400, cause.format(game=options.rules.name, count=len(deck.cards)))
    if deck.missing:
        words = ngettext(
            "The deck lacked {count} card, now shuffled into the bottom of the stock.",
            "The deck lacked {count} cards, now shuffled into the bottom of the stock.",
            len(deck.missing),
        )
        messages.info(request, words.format(count=len(deck.missing)))
    # The same deck always gets the same shuffle, and so the same deal, but only this site can tell which.
    chance = Random(salted_hmac("cardsite.short-deck", bytes(deck.cards), algorithm="sha256").digest())
    player, dealt = player_of(request), dealing.of_cards(options.rules, deck.completed(chance))
    Access(player, dealt, options.rules).require(Help.PLAY)
    return redirect(named_url(uploads.keep(dealt, player), options.query, title, form.cleaned_data["part"]))
