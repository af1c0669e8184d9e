"""The map of a game's numbered deals."""

from typing import NamedTuple

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine.catalogue import options_key, options_label
from games.engine.deals import LAST_DEAL
from games.leaderboard import progress
from games.leaderboard.progress import CLASSIC_DEALS, Progress, State
from games.views.common.addresses import options_from
from games.views.common.forms import cleaned
from games.views.common.visitor import player_of

from .filters import DealNumberField

PAGE, THOUSAND = 100, 1_000
WORDS = {
    State.WON: pgettext_lazy("a deal", "won"),
    State.ASSISTED: _("won with help"),
    State.TRIED: _("tried"),
    State.IMPOSSIBLE: _("impossible"),
    State.UNPLAYED: _("not played"),
}


class MapForm(forms.Form):
    at = DealNumberField()


class Block(NamedTuple):
    """A range of deals to turn to."""

    first: int
    last: int
    won: int
    is_shown: bool


@require_safe
@never_cache
def progress_page(request: HttpRequest, variant: str) -> HttpResponse:
    rules = options_from(variant, request.GET).rules
    at = cleaned(MapForm(request.GET))["at"]
    made = progress.of(player_of(request), rules)
    unsolved, classic, options = made.first_unsolved, made.classic_wins, options_key(rules)
    at = at or unsolved

    def play_url(number: int) -> str:
        return "?".join(filter(None, [reverse("deal-number", args=[rules.key, number]), options]))

    first = _start(at, PAGE)
    states = made.states(range(first, min(first + PAGE, LAST_DEAL + 1)))
    context = {
        "rules": rules,
        "options_label": options_label(rules),
        "chosen": [(option, rules.chosen(option)) for option in rules.options],
        "classic_deals": CLASSIC_DEALS,
        "won": classic.total(),
        "won_with_help": classic[True],
        "unsolved": unsolved,
        "unsolved_url": play_url(unsolved),
        "cells": [(number, state, WORDS[state], play_url(number)) for number, state in states.items()],
        "first": first,
        "last": max(states),
        "legend": [(state, words) for state, words in WORDS.items() if state != State.UNPLAYED],
        "hundreds": _blocks(made, _start(at, THOUSAND), THOUSAND, PAGE, at),
        "thousands": _blocks(made, 1, CLASSIC_DEALS, THOUSAND, at),
    }
    return render(request, "leaderboard/progress.html", context)


def _start(number: int, size: int) -> int:
    return number - (number - 1) % size


def _blocks(made: Progress, start: int, span: int, size: int, at: int) -> list[Block]:
    wins = made.wins_in_blocks(size)
    return [
        Block(first, min(first + size - 1, LAST_DEAL), wins[first], first == _start(at, size))
        for first in range(start, min(start + span, LAST_DEAL + 1), size)
    ]
