"""Cutting cells into runs, one for each deck, and noticing where a 0 may be lost or stray."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from games.engine.words import _

from ..errors import FormatError, Notice, left_out, quoted
from .cells import END_OF_DECK, END_OF_FILE, HEADING, Cell
from .deck import FEWEST_CARDS, MOST_CARDS

Entry = tuple[int, Cell]  # a line's number, and a cell of it
_LONGEST_RUN, _MOST_TITLES = 1000, 20


@dataclass
class Run:
    """The cells between two 0s."""

    entries: list[Entry] = field(default_factory=list)
    above: list[Entry] = field(default_factory=list)  # the words before its first cell
    doubts: list[tuple[int, Entry]] = field(default_factory=list)  # each with its place
    end: Entry | None = None
    errors: list[Notice] = field(default_factory=list)
    unsure_line: int | None = None  # set if it may be more or less than one deck, which moves later numbers
    lost_its_end: bool = False


def cut(entries: Iterable[Entry], warnings: list[Notice]) -> Iterator[Run]:
    """A run for each deck. What is left out is added to `warnings`."""
    held = None
    for run in (part for whole in _runs(iter(entries), warnings) for part in _parted(whole)):
        if held and _could_be_one(held, run):
            line = (held.end or held.entries[-1])[0]
            cause = _("The deck may end here or go on: the cards on both sides could make one. Check each 0.")
            held.errors.append(Notice(cause, line))
            held.unsure_line = line
        if held:
            yield held
        held = run
    if held:
        yield held


def name_titles(titles: Iterable[Entry], warnings: list[Notice]) -> None:
    for line, cell in titles:
        if len(warnings) < _MOST_TITLES and not (warnings and HEADING.fullmatch(cell.text)):
            warnings.append(left_out(cell.text, line))


def _runs(entries: Iterator[Entry], warnings: list[Notice]) -> Iterator[Run]:
    run, count = Run(), 0
    for entry in entries:
        line, cell = entry
        count += 1
        if count > _LONGEST_RUN:
            raise FormatError(_("No deck has ended in the last 1,000 cells. Write 0 after each deck."), line)
        if cell.card is not None:
            run.entries.append(entry)
        elif cell.doubt:
            run.doubts.append((len(run.entries), entry))
        elif cell.number == END_OF_DECK:
            run.end = entry
            yield run
            run, count = Run(), 0
        elif not run.entries and cell.number == END_OF_FILE:
            name_titles(run.above, warnings)
            _name_unread(next((entry for entry in entries if entry[1].text), None), warnings)
            return
        elif not run.entries and cell.number is None:
            run.above.append(entry)
        elif len(run.entries) >= FEWEST_CARDS and HEADING.fullmatch(cell.text):
            yield run
            run, count = Run(above=[entry]), 0
        else:
            run.entries.append(entry)
    # With no 0 before it, a -1 ends the file only if no card follows.
    last = max((place for place, (_line, cell) in enumerate(run.entries) if cell.is_data), default=-1)
    if run.entries and run.entries[last][1].number == END_OF_FILE:
        _name_unread(next(iter(run.entries[last + 1 :]), None), warnings)
        del run.entries[last:]
    else:
        name_titles([] if run.entries else run.above, warnings)
        warnings.append(Notice(_("The file has no -1 at its end, so it may have been cut short.")))
    if run.entries:
        yield run


def _name_unread(entry: Entry | None, warnings: list[Notice]) -> None:
    if entry:
        cause = _(
            "{text} and all that follows come after the -1, and were not read.", text=quoted(entry[1].text)
        )
        warnings.append(Notice(cause, entry[0]))


def _could_be_one(first: Run, second: Run) -> bool:
    """Whether a stray 0 may have cut one deck in two: a part is too short, and no card is in both."""
    sizes = len(first.entries), len(second.entries)
    if min(sizes) >= FEWEST_CARDS or not FEWEST_CARDS - 1 <= sum(sizes) <= MOST_CARDS:
        return False
    cards = {cell.card for _line, cell in first.entries} - {None}
    return 0 < sizes[0] < MOST_CARDS and cards.isdisjoint(cell.card for _line, cell in second.entries)


def _parted(run: Run) -> list[Run]:
    """Two runs, if this one is two decks with a lost or damaged 0 between them."""
    size = len(run.entries)
    if size < 2 * FEWEST_CARDS:
        return [run]
    cards = [cell.card for _line, cell in run.entries]
    head, tail = _distinct(cards), _distinct(cards[::-1])
    cuts = range(max(size - tail, FEWEST_CARDS), min(head, size - FEWEST_CARDS) + 1)
    is_one_deck_and_more = head >= MOST_CARDS and size < MOST_CARDS + FEWEST_CARDS
    if is_one_deck_and_more or not cuts:
        run.unsure_line = run.entries[MOST_CARDS][0] if cuts or not is_one_deck_and_more else None
        return [run]
    signs = [place + 1 for place, card in enumerate(cards) if card is None] + [each[0] for each in run.doubts]
    is_marked = len(signs) == 1 and signs[0] in cuts
    place = signs[0] if is_marked else cuts[-1]
    first, second = Run(run.entries[:place], run.above), Run(run.entries[place:], end=run.end)
    first.lost_its_end = not any(sign in cuts for sign in signs)
    if None not in cards[:place]:
        cause = _("The deck has no 0 at its end, and runs into another. Write 0 after its last card.")
        first.errors.append(Notice(cause, first.entries[-1][0]))
    if not is_marked and size - place < MOST_CARDS:
        cause = _("The deck before has no 0, so where this one begins is not certain.")
        second.errors.append(Notice(cause, second.entries[0][0]))
    return [first, second]


def _distinct(cards: Iterable[object]) -> int:
    """How many cells come before the first repeated card."""
    seen: list[object] = []
    for card in cards:
        if card is not None and card in seen:
            break
        seen.append(card)
    return len(seen)
