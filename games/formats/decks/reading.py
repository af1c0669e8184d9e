"""Reading a deck file in the one way that fits it."""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import inf
from typing import NamedTuple

from games.engine.words import Message, _

from ..errors import FormatError, Notice, quoted
from ..text import numbered_lines
from .cells import Rows, counts_up, without
from .cutting import Entry, Run, cut
from .deck import CONTEST_NUMBERING, FEWEST_CARDS, MOST_CARDS, NUMBERINGS, Deck
from .judging import judged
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
            _("This is over the limit of {most:,} decks. Split it into smaller files.", most=MAX_DECKS)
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
    table = _without_row_numbers(Table(rows, by_spaces=not rows.separator))
    if table.width == 1:
        return None, judged(cut(table.across(), warnings), warnings)
    way = way or _way_of(table)
    if way == "down" and not table.columns:
        raise _no_fit(table)
    is_alone = len(table.rows[table.body.start]) == 1
    return _DIRECTIONS[way], judged(cut(WAYS[way](table), warnings), warnings, first_is_alone=is_alone)


class _Fit(NamedTuple):
    misfit: float
    is_plausible: bool
    way: str


def _fits(table: Table) -> list[_Fit]:
    """The better way first."""
    fits = []
    for way in WAYS if table.has_columns else ["across"]:
        try:
            runs = list(islice(cut(WAYS[way](table), []), _PROBE))
        except FormatError:
            runs = []
        misfits = list(map(_misfit, runs))
        sound, mixed = sum(n < _NO_DECK for n in misfits), sum(_repeats(run) >= _NO_DECK for run in runs)
        fits.append(_Fit(sum(misfits) if runs else inf, sound >= max(mixed, 1), way))
    return sorted(fits, key=lambda fit: (not fit.is_plausible, fit.misfit))


def _repeats(run: Run) -> int:
    cards = [cell.note or cell.card for _line, cell in run.entries if cell.card]
    return len(cards) - len(set(cards))


def _misfit(run: Run) -> int:
    """How far a run is from a deck. A bad or empty cell does not count: it could be anything, either way."""
    cells = [cell for _line, cell in run.entries]
    most = len(cells) + len(run.doubts) + sum(not cell.is_title for _line, cell in run.above)
    is_no_deck = most < FEWEST_CARDS or sum(bool(cell.card) for cell in cells) > MOST_CARDS
    is_no_deck = is_no_deck or any(cell.is_end for cell in cells)
    return min(_NO_DECK + 1, _repeats(run) + run.lost_its_end + _NO_DECK * is_no_deck)


def _way_of(table: Table) -> str:
    if not table.has_columns:
        return "across"
    best, other = _fits(table)
    if table.uneven_line and best.is_plausible:
        # One deck is whole in any order, so a gap in it may be what hides its columns.
        runs = list(islice(cut(table.across(), []), 2))
        if len(runs) == 1 and runs[0].doubts:
            raise _no_fit(table)
    if not best.is_plausible:
        if any(deck.cards for deck in _first_decks(WAYS[best.way](table))) or table.uneven_line:
            raise _no_fit(table)
    elif other.is_plausible and other.misfit <= 2 * best.misfit:
        for across, down in zip(_first_decks(table.across()), _first_decks(table.down()), strict=False):
            if across.cards != down.cards:
                raise TwoReadings({"across": across, "down": down})
    return best.way


def _first_decks(entries: Iterable[Entry]) -> Iterator[Deck]:
    return islice(judged(cut(entries, []), [], first_is_alone=False), _PROBE)


def _no_fit(table: Table) -> FormatError:
    if table.uneven_line:
        cause = _("The line has more or fewer cells than there are columns. Part the columns with commas.")
        return FormatError(cause, table.uneven_line)
    cause = _(
        "The numbers give decks neither across the lines nor down the columns. Write one number a line."
    )
    return FormatError(cause, table.lines[0])


def _without_row_numbers(table: Table) -> Table:
    """Numbers that count up to 52 or less could be a deck in order, so the table is tried both ways."""
    if not counts_up([row[0].number for row in table.rows[:200] if len(row) > 1][:MOST_CARDS]):
        return table
    rows = [row if row[0].is_title else without(row, {0: None}) for row in table.rows]
    rest = Table(zip(table.lines, rows, strict=True), by_spaces=table.by_spaces)
    kept, dropped = _fits(table)[0], _fits(rest)[0]
    if dropped.misfit >= kept.misfit and (kept.misfit or not dropped.misfit):
        cause = _(
            "The first column may hold cards or count the rows. Delete a count, and end each deck with 0."
        )
        raise FormatError(cause, table.lines[0])
    return rest if dropped.misfit < kept.misfit else table
