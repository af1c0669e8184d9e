"""Cutting cells into runs, one for each deck, and noticing where a 0 may be lost or stray."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, pairwise

from games.engine import Card
from games.engine.words import _

from ..errors import FormatError, Notice, left_out, quoted
from .cells import END_OF_DECK, END_OF_FILE, HEADING, Entry
from .deck import FEWEST_CARDS, MOST_CARDS

_LONGEST_RUN, _MOST_TITLES = 1000, 20
_STRAY_END = _("The deck may end here or go on: the cards on both sides could make one. Check each 0.")
_LOST_END = _("Two decks run together here. Write 0 after the first.")
_AFTER_THE_END = _("{text} and all that follows come after the -1, and were not read.")


@dataclass
class Run:
    """The cells between two 0s."""

    entries: list[Entry] = field(default_factory=list)
    above: list[Entry] = field(default_factory=list)  # the words before its first cell
    gaps: list[Notice] = field(default_factory=list)
    errors: list[Notice] = field(default_factory=list)
    end: int | None = None  # the line of its 0
    is_unsure: bool = False  # whether it may be more or less than one deck, which moves later numbers

    @property
    def cards(self) -> list[Card]:
        return [cell.card for _line, cell in self.entries if cell.card is not None]


def cut(entries: Iterable[Entry], warnings: list[Notice]) -> Iterator[Run]:
    """A run for each deck. What is left out is added to `warnings`."""
    for run, following in pairwise(chain(_runs(iter(entries), warnings), [Run()])):
        if _could_be_one(run, following):
            run.errors.append(Notice(_STRAY_END, run.end or run.entries[-1][0]))
            run.is_unsure = True
        yield from _parted(run) if len(run.entries) >= 2 * FEWEST_CARDS else [run]


def name_titles(titles: Iterable[Entry], warnings: list[Notice]) -> None:
    for line, cell in titles:
        if len(warnings) < _MOST_TITLES and not (warnings and HEADING.fullmatch(cell.text)):
            warnings.append(left_out(cell.text, line))


def _runs(entries: Iterator[Entry], warnings: list[Notice]) -> Iterator[Run]:
    run, count = Run(), 0
    for entry in entries:
        line, cell = entry
        if (count := count + 1) > _LONGEST_RUN:
            raise FormatError(_("No deck has ended in the last 1,000 cells. Write 0 after each deck."), line)
        if cell.card is not None:
            run.entries.append(entry)
        elif cell.gap:
            run.gaps.append(Notice(cell.gap, line))
        elif cell.number == END_OF_DECK:
            run.end = line
            yield run
            run, count = Run(), 0
        elif len(run.entries) >= FEWEST_CARDS and HEADING.fullmatch(cell.text):
            yield run
            run, count = Run(above=[entry]), 0
        else:
            (run.entries if run.entries or cell.is_data else run.above).append(entry)
            if cell.number == END_OF_FILE and len(run.entries) == 1:
                break
    # With no 0 before it, a -1 ends the file only if no card follows.
    last = max((place for place, (_line, cell) in enumerate(run.entries) if cell.is_data), default=-1)
    if run.entries and run.entries[last][1].number == END_OF_FILE:
        unread = next((entry for entry in chain(run.entries[last + 1 :], entries) if entry[1].text), None)
        ending = unread and Notice(_AFTER_THE_END.given(text=quoted(unread[1].text)), unread[0])
        del run.entries[last:]
    else:
        ending = Notice(_("The file has no -1 at its end, so it may have been cut short."))
    if run.entries:
        yield run
    else:
        name_titles(run.above, warnings)
    warnings += filter(None, [ending])


def _could_be_one(first: Run, second: Run) -> bool:
    """Whether a stray 0 may have cut one deck in two: a part is too short, and no card is in both."""
    sizes = len(first.entries), len(second.entries)
    is_real = bool(second.entries or second.end)
    fits = min(sizes) < FEWEST_CARDS and FEWEST_CARDS - 1 <= sum(sizes) <= MOST_CARDS
    return fits and is_real and 0 < sizes[0] < MOST_CARDS and set(first.cards).isdisjoint(second.cards)


def _parted(run: Run) -> list[Run]:
    """Two runs in error, if this one can only be two decks with a lost or damaged 0 between them."""
    cards, size = run.cards, len(run.entries)
    cuts = range(max(FEWEST_CARDS, size - MOST_CARDS - 1), min(MOST_CARDS, size - FEWEST_CARDS + 1) + 1)
    cuts_that_fit = [n for n in cuts if len(set(cards[:n])) + len(set(cards[n:])) == len(cards)]
    is_one_and_more = len(set(cards[:MOST_CARDS])) == MOST_CARDS and size < MOST_CARDS + FEWEST_CARDS
    if is_one_and_more or not cuts_that_fit:
        run.is_unsure = bool(cuts_that_fit) or not is_one_and_more
        return [run]
    first, second = run.entries[: cuts_that_fit[-1]], run.entries[cuts_that_fit[-1] :]
    error = Notice(_LOST_END, first[-1][0])
    return [Run(first, run.above, errors=[error]), Run(second, errors=[error], end=run.end)]
