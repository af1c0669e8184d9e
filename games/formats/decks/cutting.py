"""Cutting a sequence of cells into decks, so that a lost or stray 0 spoils only its own deck."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from ..errors import Notice, left_out, quoted
from .cells import BLANK, END_OF_DECK, END_OF_FILE, Cell
from .deck import FEWEST_CARDS, MOST_CARDS

Entry = tuple[int, Cell]  # a line's number, and a cell of it

# Marks among the cells. They are told apart by identity, and hold no text.
NEW_PART = Cell("")  # a column or a long line begins
CROWDED = Cell("")  # the line holds more numbers than the others
SHORT_ROW = Cell("")  # the line holds fewer, and was taken to fill the columns from the left
NO_CARDS = Cell("")  # the line holds only words, where the others are full of cards
COMMENT = Cell("")  # the line is a comment that may be a damaged card: "#16", "###"
UNPLACED = Cell("?")  # stands for a card whose column is not known

# Two decks and a damaged 0. A deck without an end must not fill the memory.
_KEPT = 2 * MOST_CARDS + 1
_PLAIN_HEADING = re.compile(r"(?i)(?:deck|game|deal) ?[0-9]+:?|[-=*_]{2,}")


@dataclass
class Run:
    """The cells between two 0s."""

    lines: list[int] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)
    size: int = 0  # more than the cells kept, if it is very long
    end: Entry | None = None  # its 0
    title: Entry | None = None  # words just before its first cell
    marks: list[tuple[int, int, Cell]] = field(default_factory=list)  # each with its place and line
    warnings: list[Notice] = field(default_factory=list)
    errors: list[Notice] = field(default_factory=list)

    @property
    def begins_a_part(self) -> bool:
        return any(mark is NEW_PART and not place for place, _, mark in self.marks)

    def add(self, line: int, cell: Cell) -> None:
        self.size += 1
        if self.size <= _KEPT:
            self.lines.append(line)
            self.cells.append(cell)


def cut(entries: Iterable[Entry]) -> Iterator[Run | Notice]:
    """A run for each deck, and a notice for all that is left out."""
    held: Run | None = None
    for run in _runs(iter(entries)):
        if isinstance(run, Notice):
            yield run
            continue
        if held and (joined := _joined(held, run)):
            held = None
            yield joined
            continue
        if held:
            yield held
        held = run if run.size < MOST_CARDS else None
        if not held:
            yield from _parted(run)
    if held:
        yield held


def _runs(entries: Iterator[Entry]) -> Iterator[Run | Notice]:
    run, titles, count = Run(), _Titles(), 0
    stop: Entry | None = None
    unread: list[Entry] = []
    for entry in entries:
        line, cell = entry
        if cell.card is not None and not stop:
            run.add(line, cell)
            continue
        if not cell.text:
            if len(run.marks) < _KEPT:
                run.marks.append((run.size, line, cell))
            if cell is NEW_PART and run.title and not run.size:
                yield from titles.named(run.title)
                run.title = None
            continue
        if stop:
            if cell.is_word:
                unread = [entry]
                break
            # More numbers follow, so that -1 is a fault in the deck.
            run.add(*stop)
            stop = None
        if cell.number == END_OF_DECK:
            run.end, count = entry, count + 1
            yield run
            run = Run()
        elif cell.number == END_OF_FILE:
            stop = entry
            if not run.size:
                break
        elif cell.is_word and not run.size and cell is not UNPLACED:
            yield from titles.named(run.title)
            run.title = None if _PLAIN_HEADING.fullmatch(cell.text) else entry
            yield from titles.named(None if run.title else entry)
        else:
            run.add(line, cell)
    yield from [run] if run.size else titles.named(run.title)
    if titles.headings > 1:
        yield Notice(
            f"Lines that only number or rule off the decks were left out: {titles.headings:,} in all."
        )
    if not stop:
        yield Notice("The file has no -1 at its end, so it may have been cut short.")
    elif unread := unread + list(islice((entry for entry in entries if entry[1].text), 1)):
        line, cell = unread[0]
        yield Notice(f"{quoted(cell.text)} and all that follows come after the -1, and were not read.", line)
    elif not count and not run.size:
        yield Notice("The file ends before its first deck.", stop[0])


class _Titles:
    """Names each title, but only the first of headings such as "Deck 2", which may come by the thousand."""

    headings = 0

    def named(self, title: Entry | None) -> Iterator[Notice]:
        if title:
            line, cell = title
            is_heading = bool(_PLAIN_HEADING.fullmatch(cell.text))
            self.headings += is_heading
            if not is_heading or self.headings == 1:
                yield left_out(cell.text, line)


def _joined(first: Run, second: Run) -> Run | None:
    """One deck, if a stray 0 has cut it in two: a part is too short, and no card is in both."""
    size, shorter, longer = first.size + second.size, *sorted((first.size, second.size))
    if shorter >= FEWEST_CARDS or not FEWEST_CARDS - 1 <= size <= MOST_CARDS or second.title or not first.end:
        return None
    cells = first.cells + second.cells
    if longer == MOST_CARDS or len({cell.card for cell in cells} - {None}) < size:
        return None
    # A few cards can differ from those of a short deck by chance.
    shares_a_part = first.begins_a_part and not second.begins_a_part
    if not (longer < FEWEST_CARDS or shorter > 5 or size >= MOST_CARDS - 1 or shares_a_part):
        cause = "If this 0 is a slip, it cuts one deck in two, and later decks are numbered too high."
        first.warnings.append(Notice(cause, first.end[0]))
        second.warnings.append(Notice(cause, first.end[0]))
        return None
    cause = f"{quoted(first.end[1].text)} stands in the middle of a deck: the cards on both sides make one."
    lines, errors = first.lines + second.lines, [Notice(cause, first.end[0])]
    return replace(first, lines=lines, cells=cells, size=size, end=second.end, errors=errors)


def _parted(run: Run) -> list[Run]:
    """Two decks, if the run is two with a lost or damaged 0 between them."""
    size = run.size
    if not 2 * FEWEST_CARDS <= size <= _KEPT:
        return [run]
    cards = [cell.card for cell in run.cells]
    head, tail = _distinct(cards), _distinct(cards[::-1])
    # The second deck may begin one cell after the first stops being a deck, since that cell may be its 0.
    starts = range(max(size - tail, FEWEST_CARDS), min(head + 1, size - FEWEST_CARDS) + 1)
    if cards.count(None) == 1 and FEWEST_CARDS <= (bad := cards.index(None)) <= MOST_CARDS:
        starts = range(bad + 1, bad + 2) if FEWEST_CARDS < size - bad <= MOST_CARDS + 1 else starts
    if not starts or (head == MOST_CARDS and size < MOST_CARDS + FEWEST_CARDS):
        return [run]
    marked = {
        place for place, _, mark in run.marks if place in starts and (mark is BLANK or mark is NEW_PART)
    }
    sure = (
        set(starts) if len(starts) == 1 else marked if len(marked) == 1 else {size - MOST_CARDS} & set(starts)
    )
    start = min(sure, default=min(head, starts[-1]) if head in starts else starts[0])
    first = Run(run.lines[:start], run.cells[:start], start, title=run.title)
    marks = [
        (place - start, line, mark) for place, line, mark in run.marks if place > start - (mark is NO_CARDS)
    ]
    second = Run(run.lines[start:], run.cells[start:], size - start, run.end, marks=marks)
    if None not in cards[:start]:
        cause = f"No 0 ends the deck, and another seems to begin after {quoted(first.cells[-1].text)}."
        first.errors.append(Notice(f"{cause} Is a 0 missing?", first.lines[-1]))
    if not sure:
        cause = "The deck before has no 0, so where this one begins is not certain."
        is_likely = head == MOST_CARDS or len(starts) == 2
        (second.warnings if is_likely else second.errors).append(Notice(cause, second.lines[0]))
    return [first, second]


def _distinct(cards: Iterable[object]) -> int:
    """How many cards come before the first repeat or bad cell."""
    seen: set[object] = set()
    for card in cards:
        if card is None or card in seen:
            break
        seen.add(card)
    return len(seen)
