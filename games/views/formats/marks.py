"""Marking outputs on the decks page."""

import json
from typing import Any

from django.contrib.humanize.templatetags.humanize import intcomma
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.formats import FormatError, decode
from games.formats.decks import Deck
from games.formats.decks.marking import Marks, Result, mark, markable, marks_as_csv, unreadable
from games.formats.text import MAX_BYTES
from games.views.common.uploads import MOST_OUTPUTS, sealed, too_many_outputs, unsealed

from .deck_results import DeckResults
from .forms import DecksForm, checksum_of

MOST_MARKS = 100_000  # outputs times decks
MOST_COLUMNS = 30
FAILURES_SHOWN = 10
_RESULTS = {
    Result.RIGHT: gettext_lazy("Pass"),
    Result.WORDING: gettext_lazy("Wording"),
    Result.WRONG: gettext_lazy("Wrong card"),
    Result.CUT_SHORT: gettext_lazy("Cut short"),
    Result.MISSING: gettext_lazy("Missing"),
}


def marks_context(form: DecksForm, results: DeckResults) -> dict[str, Any]:
    """New marks, or the last page's if they still hold. Raises ValidationError or FormatError."""
    key, field = f"{results.key} {checksum_of(form.cleaned_data['output'])}", form.cleaned_data["marks"]
    if "mark" in form.data:
        field = sealed(json.dumps(_sheet(form, results) | {"key": key}).encode(), "marks")
    sheet = sheet_from(field) if field else {}
    return {"sheet": sheet, "marks_field": field} if sheet.get("key") == key else {}


def sheet_from(field: str) -> dict[str, Any]:
    """Raises ValidationError."""
    return dict(json.loads(unsealed(field, "marks")))


def _sheet(form: DecksForm, results: DeckResults) -> dict[str, Any]:
    files, pasted = form.cleaned_data["outputs"] or [], form.cleaned_data["output"]
    if len(files) > MOST_OUTPUTS or sum(file.size for file in files) + len(pasted) > MAX_BYTES:
        raise ValidationError(too_many_outputs())
    outputs: list[tuple[str, bytes | str]] = [(file.name, file.read()) for file in files]
    if pasted.strip():
        outputs.append((_("Pasted output"), pasted))
    if not outputs:
        raise ValidationError(_("Choose the outputs to mark, or paste one."))
    if (count := len(outputs) * len(results.rows)) > MOST_MARKS:
        cause = _("That is {count} answers, and the most is {most}. Mark fewer, or run cardsite mark.")
        raise ValidationError(cause.format(count=intcomma(count), most=intcomma(MOST_MARKS)))
    decks = results.decks(results.numbers)
    numbers = [deck.number for deck in markable(decks)]
    every = [_marks(name, data, decks, results.numbering) for name, data in outputs]
    return {
        "outputs": list(map(_shown, every)),
        "passed": sum(marks.passed for marks in every),
        "columns": numbers if len(numbers) <= MOST_COLUMNS else [],
        "csv": marks_as_csv(every),
    }


def _shown(marks: Marks) -> dict[str, Any]:
    failed = [deck for deck in marks.decks if not deck.passed]
    columns = marks.decks if len(marks.decks) <= MOST_COLUMNS else ()
    return {
        "name": marks.name,
        "passed": marks.passed,
        "right": marks.right,
        "total": len(marks.decks),
        "cells": [(deck.passed, str(_RESULTS[deck.result])) for deck in columns],
        "remarks": list(map(str, (*marks.mistakes, *marks.faults))),
        "failures": [
            (deck.deck, str(_RESULTS[deck.result]), list(map(str, deck.differences)))
            for deck in failed[:FAILURES_SHOWN]
        ],
        "more": len(failed[FAILURES_SHOWN:]),
    }


def _marks(name: str, data: bytes | str, decks: list[Deck], numbering: str) -> Marks:
    try:
        return mark(name, data if isinstance(data, str) else decode(data), decks, numbering)
    except FormatError as error:
        return unreadable(name, decks, error)
