"""Marking outputs on the decks page."""

from typing import Any

from django.core.exceptions import ValidationError

from games.formats import FormatError, decode
from games.formats.decks import Deck
from games.formats.decks.marking import Marks, mark, markable, marks_as_csv, unreadable
from games.formats.text import MAX_BYTES
from games.views.common.uploads import sealed

from .deck_results import DeckResults
from .forms import DecksForm

MOST_OUTPUTS = 99  # Django takes 100 files in a request
MOST_MARKS = 100_000  # outputs times decks
MOST_COLUMNS = 30
FAILURES_SHOWN = 10


def marked(form: DecksForm, results: DeckResults) -> dict[str, Any]:
    """The page's context for the outputs that were sent. Raises ValidationError or FormatError."""
    files, pasted = form.cleaned_data["outputs"] or [], form.cleaned_data["output"]
    if len(files) > MOST_OUTPUTS or sum(file.size for file in files) + len(pasted) > MAX_BYTES:
        raise ValidationError(f"Mark up to {MOST_OUTPUTS} outputs at a time, of {MAX_BYTES >> 20} MB in all.")
    outputs: list[tuple[str, bytes | str]] = [(file.name, file.read()) for file in files]
    if pasted.strip():
        outputs.append(("Pasted output", pasted))
    if not outputs:
        raise ValidationError("Choose the outputs to mark, or paste one.")
    count = len(outputs) * len(results.rows)
    if count > MOST_MARKS:
        cause = f"That is {count:,} answers to mark, and the most here is {MOST_MARKS:,}."
        raise ValidationError(f"{cause} Mark fewer outputs at a time, or run cardsite mark.")
    decks = markable(results.decks(results.numbers))
    every = [_marks(name, data, decks, results.numbering) for name, data in outputs]
    table = sealed(marks_as_csv(every).encode(errors="replace"), "marks")
    failures = [[deck for deck in marks.decks if not deck.passed] for marks in every]
    return {
        "marked": [
            (marks, failed[:FAILURES_SHOWN], len(failed[FAILURES_SHOWN:]))
            for marks, failed in zip(every, failures, strict=True)
        ],
        "passed": sum(marks.passed for marks in every),
        "marked_decks": [deck.number for deck in decks] if len(decks) <= MOST_COLUMNS else [],
        "marks_field": table,
    }


def _marks(name: str, data: bytes | str, decks: list[Deck], numbering: str) -> Marks:
    try:
        return mark(name, data if isinstance(data, str) else decode(data), decks, numbering)
    except FormatError as error:
        return unreadable(name, decks, error)
