"""Deck files, in the format of the 1999 LSU high school programming contest."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from .deck import CONTEST_NUMBERING, FEWEST_CARDS, MOST_CARDS, NUMBERINGS, Deck, Numbering, make_deck
from .deck_layouts import ACROSS, DOWN, Layout, layouts
from .deck_rows import END_OF_DECK, END_OF_FILE, Entry, Row, check_count, read_rows
from .errors import FormatError, Notice, quoted
from .text import lines_of

MAX_DECKS = 20_000
# Enough entries to find a deck's faults, so that one without an end cannot fill the memory.
_KEPT = 2 * MOST_CARDS
_MOST_TITLES = 1000
# A title that could be a first card with a word beside it.
_LIKE_A_CARD = re.compile(r"(?i)[0-9]{1,2}(?![0-9])|(?!deck|game|deal|problem|test|column)\w+ [0-9]{1,2}$")
_HEADING = re.compile(r"(?i)\b(?:deck|game|deal|card)s?(?![a-z])|^\W*$")


class Direction(str):
    """How a file with several numbers a line was read, as a sentence."""


Finding = Deck | Notice | Direction


class DeckFile(NamedTuple):
    decks: tuple[Deck, ...]
    warnings: tuple[Notice, ...] = ()  # those that concern no one deck
    direction: str = ""  # empty for one number a line

    @property
    def text(self) -> str:
        """The contest's output."""
        return "".join(deck.text for deck in self.decks)


def read_decks(text: str, numbering: str = CONTEST_NUMBERING) -> DeckFile:
    """Every deck, with its faults. Raises FormatError only if the text is too long or holds no deck.

    `numbering` is the order of the suits: "hdcs", or "cdhs".
    """
    return _within_limit(_gather(stream_decks(lines_of(text), numbering)))


def stream_decks(lines: Iterable[tuple[int, str]], numbering: str = CONTEST_NUMBERING) -> Iterator[Finding]:
    """As `read_decks`, piece by piece. A file of one number a line is never held whole, and has no limit."""
    if numbering not in NUMBERINGS:
        raise FormatError(f"The numbering can be {' or '.join(NUMBERINGS)}, not {quoted(numbering)}.")
    rows = read_rows(lines)
    held: list[Row] = []
    count = filled = 0
    several = False
    for row in rows:
        held.append(row)
        check_count(count := count + len(row))
        several = several or len(row) > 1
        filled += not row[0].prose
        if (filled == FEWEST_CARDS and not several) or (not filled and len(held) > _MOST_TITLES):
            break
    if not filled:
        raise FormatError("There is no deck here. Write one number a line, 1 to 52, and 0 after each deck.")
    if several:
        best = _best_reading(held, NUMBERINGS[numbering])
        yield from chain([Direction(best.direction)], best.decks, best.warnings)
    else:
        yield from _split(chain.from_iterable(chain(held, rows)), NUMBERINGS[numbering])


def _gather(findings: Iterable[Finding], *, strict: bool = False) -> DeckFile:
    decks: list[Deck] = []
    warnings: list[Notice] = []
    direction = ""
    for finding in findings:
        if isinstance(finding, Deck):
            decks.append(finding)
        elif isinstance(finding, Direction):
            direction = str(finding)
        elif len(warnings) < MAX_DECKS:
            warnings.append(finding)
        if len(decks) > MAX_DECKS or (strict and decks and decks[-1].errors):
            break
    return DeckFile(tuple(decks), tuple(warnings), direction)


def _within_limit(reading: DeckFile) -> DeckFile:
    if len(reading.decks) > MAX_DECKS:
        raise FormatError(f"This is over the limit of {MAX_DECKS:,} decks. Split it into smaller files.")
    return reading


def _best_reading(rows: list[Row], numbering: Numbering) -> DeckFile:
    readings: list[DeckFile] = []
    for layout in layouts(rows):
        readings.append(_read(layout, numbering, strict=any(map(_is_whole, readings))))
    best = _within_limit(max(readings, key=_merit))
    cards = [deck.cards for deck in best.decks]
    warnings = best.warnings
    if best.direction == ACROSS and _is_whole(best):
        rivals = (
            other for other in readings if other.direction == DOWN and _merit(other)[:2] == _merit(best)[:2]
        )
        if any([deck.cards for deck in other.decks] != cards for other in rivals):
            cause = f"Reading {DOWN} also gives whole decks, but other ones. If you meant that, "
            warnings = (Notice(cause + "write one number a line."), *warnings)
    return DeckFile(
        best.decks, warnings, f"There are several numbers a line; they were read {best.direction}."
    )


def _read(layout: Layout, numbering: Numbering, *, strict: bool) -> DeckFile:
    """One reading. A strict one has a whole rival, and so is given up at its first error."""
    findings = chain(map(Notice, layout.warnings), _split(iter(layout.entries), numbering))
    return _gather(findings, strict=strict)._replace(direction=layout.direction)


def _is_whole(reading: DeckFile) -> bool:
    return bool(reading.decks) and not any(deck.errors for deck in reading.decks)


def _merit(reading: DeckFile) -> tuple[int, ...]:
    decks = reading.decks
    playable = sum(deck.playable for deck in decks)
    if _is_whole(reading):
        # A reading that meets a -1 early leaves cards unread.
        return (1, sum(len(deck.cards) for deck in decks), playable == len(decks))
    return (0, playable, sum(not deck.errors for deck in decks), -sum(len(deck.errors) for deck in decks))


def _split(entries: Iterator[Entry], numbering: Numbering) -> Iterator[Deck | Notice]:
    """Cut the entries into decks at each 0, up to the -1."""
    deck: list[Entry] = []
    number = size = 0
    end_of_file: Entry | None = None
    unread: list[Entry] = []
    for entry in entries:
        if end_of_file:
            if entry.is_word:
                unread = [entry]
                break
            # More numbers follow, so that -1 is a fault in the deck.
            deck.append(end_of_file)
            size, end_of_file = size + 1, None
        if entry.number == END_OF_DECK:
            number += 1
            yield make_deck(number, deck, size, entry, numbering)
            deck, size = [], 0
        elif entry.number == END_OF_FILE:
            end_of_file = entry
            if not size:
                break
        elif entry.prose and not size:
            if _LIKE_A_CARD.match(entry.text) or (number and not _HEADING.search(entry.text)):
                yield Notice(f"{quoted(entry.text)} was taken for a title, and left out.", entry.line)
        else:
            size += 1
            if len(deck) < _KEPT:
                deck.append(entry)
            else:
                deck[_KEPT:] = [entry]
    if deck:
        last = make_deck(number + 1, deck, size, deck[-1], numbering)
        yield last._replace(warnings=(*last.warnings, Notice("The deck has no 0 at its end.", deck[-1].line)))
    if not end_of_file:
        yield Notice("The file has no -1 at its end, so it may have been cut short.")
    elif unread := unread + list(islice(entries, 1)):
        cause = f"{quoted(unread[0].text)} and all that follows come after the -1, and were not read."
        yield Notice(cause, unread[0].line)
    elif not number and not deck:
        yield Notice("The file ends before its first deck.", end_of_file.line)
