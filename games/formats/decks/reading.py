"""Reading a deck file in the order that gives the most whole decks."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from games.engine import Card

from ..errors import FormatError, Notice, quoted
from ..text import lines_of
from .cells import HASHED_CELL
from .cutting import Entry, Run, cut
from .deck import CONTEST_NUMBERING, FEWEST_CARDS, MOST_CARDS, NUMBERINGS, Deck
from .judging import judged
from .orders import Grid, Order, one_column
from .rows import Rows

MAX_DECKS = 20_000
_PROBE = 40  # the decks by which an order earns a reading of the whole file
_MOST_READINGS = 4


class Direction(str):
    """How a file with several numbers a line was read, as a sentence."""


Item = Deck | Notice | Direction


class DeckFile(NamedTuple):
    decks: tuple[Deck, ...]
    warnings: tuple[Notice, ...] = ()  # those that concern no one deck
    direction: str = ""  # empty for one number a line

    @property
    def text(self) -> str:
        """The contest's output."""
        return "".join(deck.text for deck in self.decks)


def read_decks(text: str, numbering: str = CONTEST_NUMBERING) -> DeckFile:
    """Every deck, with its faults. Raises FormatError only if the text is too long or is no deck file.

    `numbering` is the order of the suits: "hdcs", or "cdhs".
    """
    return _within_limit(_gather(stream_decks(lines_of(text, HASHED_CELL), numbering)))


def stream_decks(lines: Iterable[tuple[int, str]], numbering: str = CONTEST_NUMBERING) -> Iterator[Item]:
    """As `read_decks`, piece by piece. A file of one number a line is never held whole, and has no limit."""
    if numbering not in NUMBERINGS:
        raise FormatError(f"The numbering can be {' or '.join(NUMBERINGS)}, not {quoted(numbering)}.")
    rows = Rows(lines, NUMBERINGS[numbering])
    if rows.is_one_column:
        yield from chain(rows.style.notices, _decks(one_column(rows)))
    else:
        best = _best_reading(Grid(rows, rows.width))
        direction = Direction(f"There are several numbers a line; they were read {best.direction}.")
        yield from chain([direction], rows.style.notices, best.decks, best.warnings)


def _decks(entries: Iterable[Entry]) -> Iterator[Deck | Notice]:
    count, claimed, is_lone, line = 0, None, False, 0
    for run in cut(entries):
        if isinstance(run, Notice):
            yield run
            continue
        count += 1
        if count == 1 and run.cells and run.lines[1:2] != run.lines[:1]:
            is_whole = run.size == MOST_CARDS == len({cell.card for cell in run.cells} - {None})
            claimed, is_lone, line = None if is_whole else run.cells[0].number, run.size == 1, run.lines[0]
        yield from judged(count, run)
    if claimed == count - is_lone:
        cause = f"{claimed} is also the number of decks. It was read as a card: if it is a count, delete it."
        yield Notice(cause, line)


def _gather(items: Iterable[Item]) -> DeckFile:
    """Stops one deck past the limit."""
    decks: list[Deck] = []
    warnings: list[Notice] = []
    direction = ""
    for item in items:
        if isinstance(item, Deck):
            decks.append(item)
            if len(decks) > MAX_DECKS:
                break
        elif isinstance(item, Direction):
            direction = str(item)
        elif len(warnings) < 2 * MAX_DECKS:
            warnings.append(item)
    return DeckFile(tuple(decks), tuple(warnings), direction)


def _within_limit(reading: DeckFile) -> DeckFile:
    if len(reading.decks) > MAX_DECKS:
        raise FormatError(f"This is over the limit of {MAX_DECKS:,} decks. Split it into smaller files.")
    return reading


def _best_reading(grid: Grid) -> DeckFile:
    fits = [(order, _fit(order)) for order in grid.orders()]
    most = max(fit for _, fit in fits)
    hopeful = [order for order, fit in fits if 2 * fit > most or fit == most]
    readings = [_read(order) for order in hopeful[: _MOST_READINGS if most else 2]]
    best = _within_limit(max(readings, key=_merit))
    cards = [deck.cards for deck in best.decks]
    for rival in readings:
        if (
            any(cards)
            and _merit(rival)[:4] == _merit(best)[:4]
            and [deck.cards for deck in rival.decks] != cards
        ):
            way = rival.direction if rival.direction != best.direction else "it another way"
            cause = f"Reading {way} also gives whole decks, but other ones. If you meant that, "
            return best._replace(warnings=(Notice(cause + "write one number a line."), *best.warnings))
    return best


def _fit(order: Order) -> int:
    """How many of the first runs look like decks, whatever their bad cells."""
    runs = islice((run for run in cut(order.entries()) if isinstance(run, Run)), _PROBE)
    held = ([cell.card for cell in run.cells if cell.card] for run in runs if run.size >= FEWEST_CARDS)
    return sum(map(_is_sound, held))


def _is_sound(cards: Sequence[Card]) -> bool:
    """A deck with a card or two repeated is still a deck. Cards in the wrong order repeat by the dozen."""
    return bool(cards) and len(cards) - len(set(cards)) < 3


def _read(order: Order) -> DeckFile:
    return _gather(chain(order.notices, _decks(order.entries())))._replace(direction=order.direction)


def _merit(reading: DeckFile) -> tuple[int, ...]:
    decks = reading.decks
    in_error = sum(bool(deck.errors) for deck in decks)
    sound = sum(_is_sound(deck.cards) for deck in decks)
    ended = sum(not deck.warnings for deck in decks if deck.cards)
    return sound, sum(deck.playable for deck in decks), len(decks) - in_error, -in_error, ended
