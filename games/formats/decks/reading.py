"""Reading a deck file in the one way that fits it."""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import inf
from typing import NamedTuple

from games.engine.words import Large, Message, _

from ..errors import FormatError, Notice, quoted
from ..text import numbered_lines
from .cells import Entry
from .cutting import Run, cut
from .deck import CONTEST_NUMBERING, FEWEST_CARDS, MOST_CARDS, NUMBERINGS, Deck
from .judging import judged
from .rows import Rows
from .tables import Table, one_column

MAX_DECKS = 20_000
WAYS = {"across": Table.across, "down": Table.down}
_DIRECTIONS = {
    "across": _("There are several numbers a line; they were read across the lines."),
    "down": _("There are several numbers a line; they were read down the columns."),
}
_PROBE = 40  # the decks by which a way of reading is judged
_NO_DECK = 3  # the misfit from which a run is no deck


class DeckFile(NamedTuple):
    decks: tuple[Deck, ...]
    warnings: tuple[Notice, ...] = ()  # those that concern no one deck
    direction: str = ""  # a sentence; empty for one number a line

    @property
    def text(self) -> str:
        """The contest's output."""
        return "".join(deck.text for deck in self.decks)


class TwoReadings(FormatError):
    """A table gives decks both across and down. `decks` holds the first of each way that differ."""

    def __init__(self, decks: dict[str, Deck]) -> None:
        super().__init__(
            _("The numbers give decks both across the lines and down the columns, and they differ.")
        )
        self.decks = decks


def read_decks(text: str, numbering: str = CONTEST_NUMBERING, lines: str | None = None) -> DeckFile:
    """Every deck, with its faults. Raises FormatError if the text is too long, no deck file, or ambiguous.

    `numbering` is the order of the suits, "hdcs" or "cdhs". `lines` settles a table: "across" or "down".
    """
    warnings: list[Notice] = []
    direction, stream = stream_decks(numbered_lines(text), warnings, numbering, lines)
    decks = tuple(islice(stream, MAX_DECKS + 1))
    if len(decks) > MAX_DECKS:
        raise FormatError(
            _("This is over the limit of {most} decks. Split it into smaller files.", most=Large(MAX_DECKS))
        )
    return DeckFile(decks, tuple(warnings), str(direction or ""))


def stream_decks(
    lines: Iterable[tuple[int, str]], warnings: list[Notice], numbering: str, way: str | None = None
) -> tuple[Message | None, Iterator[Deck]]:
    """The direction, and the decks as they come. A file of one number a line is never held whole."""
    if numbering not in NUMBERINGS:
        raise FormatError(_("The numbering can be hdcs or cdhs, not {text}.", text=quoted(numbering)))
    if way and way not in WAYS:
        raise FormatError(_("The lines can be read across or down, not {text}.", text=quoted(way)))
    rows = Rows(lines, NUMBERINGS[numbering])
    if not rows.is_table:
        return None, judged(cut(one_column(rows), warnings), warnings)
    table = Table(rows, by_spaces=not rows.separator)
    way = way or (_way_of(table) if table.has_columns else "across")
    if way == "down" and not table.columns:
        raise _no_fit(table)
    runs = cut(WAYS[way](table), warnings)
    return _DIRECTIONS[way], judged(runs, warnings, first_is_alone=len(table.rows[table.top]) == 1)


def _way_of(table: Table) -> str:
    runs = {way: _first_runs(order(table)) for way, order in WAYS.items()}
    misfits = {way: _misfit(runs[way]) for way in WAYS}
    best, other = sorted(WAYS, key=misfits.__getitem__)
    # One deck is whole in any order, so a gap in it may be what hides its columns.
    is_hidden = len(runs["across"]) == 1 and runs["across"][0].gaps
    if table.uneven_line and (is_hidden or misfits[best][0]):
        raise _no_fit(table)
    decks = {way: list(judged(iter(runs[way]), [], first_is_alone=False)) for way in WAYS}
    if misfits[best][0] and any(deck.cards for deck in decks[best]):
        raise _no_fit(table)
    if not misfits[other][0] and misfits[other][1] <= 2 * misfits[best][1]:
        for across, down in zip(decks["across"], decks["down"], strict=False):
            if across.cards != down.cards:
                raise TwoReadings({"across": across, "down": down})
    return best


def _first_runs(entries: Iterable[Entry]) -> list[Run]:
    try:
        return list(islice(cut(entries, []), _PROBE))
    except FormatError:
        return []


def _misfit(runs: list[Run]) -> tuple[bool, float]:
    """Whether these are no decks, and by how far. A bad or empty cell could be any card."""
    sound = mixed = total = 0
    for run in runs:
        cards = [cell.note or cell.card for _line, cell in run.entries if cell.card]
        repeats = len(cards) - len(set(cards))
        most = len(run.entries) + len(run.gaps) + sum(not cell.is_title for _line, cell in run.above)
        is_no_deck = most < FEWEST_CARDS or len(cards) > MOST_CARDS or any(c.is_end for _n, c in run.entries)
        misfit = min(_NO_DECK + 1, repeats + _NO_DECK * is_no_deck)
        sound, mixed, total = sound + (misfit < _NO_DECK), mixed + (repeats >= _NO_DECK), total + misfit
    return sound <= mixed, total if runs else inf


def _no_fit(table: Table) -> FormatError:
    if table.uneven_line:
        cause = _("The line does not fit the columns. Part them with commas, and begin a remark with “# ”.")
        return FormatError(cause, table.uneven_line)
    cause = _("The numbers give decks neither across nor down. Write one number a line.")
    return FormatError(cause, table.lines[0])
