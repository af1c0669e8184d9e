"""Making a deck of a run of cells, and naming what is wrong with it."""

import re
from collections.abc import Iterator
from itertools import islice
from operator import attrgetter, ne

from games.engine import Card
from games.engine.options import counted

from ..errors import Notice, left_out, quoted
from ..names import RANK
from .cells import BLANK, Cell
from .cutting import COMMENT, CROWDED, NO_CARDS, SHORT_ROW, UNPLACED, Run
from .deck import FEWEST_CARDS, MOST_CARDS, Deck

MOST_NAMED = 5

# A slip of the finger, a spelt number or a spreadsheet's error, which must not pass for a title.
_SLIP = re.compile(
    r"(?i)(?=.*[0-9])(?!.*[^\W\d]{2}).{1,5}|[#(].*|n/?a|nan|null|none|-?inf(?:inity)?|error|\?+|\W"
    rf"|(?:{RANK}|[0-9]{{1,2}}) (?:of )?(?!cards|decks|deals|games)\S+|ace|jack|queen|king|joker"
    r"|(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twen|thir|for(?=t)|fif|eigh)"
    r"(?:teen|ty(?:[ -]?\w+)?)?"
)
_HEADER = re.compile(r"(?i).*(?:deck|game|deal|card|number|value|problem|test).*")
_MAY_BE_A_CARD = re.compile(r"^\S+$|^[0-9]{1,2} | [0-9]{1,2}$")


def judged(number: int, run: Run) -> Iterator[Deck | Notice]:
    """The deck, after a notice for its title if it has one."""
    cards = [cell.card for cell in run.cells if cell.card is not None]
    warnings, errors = run.warnings, run.errors
    first_line = run.lines[0] if run.lines else run.end[0] if run.end else 0
    if run.title:
        line, title = run.title
        is_short, is_header = run.size < MOST_CARDS, _HEADER.fullmatch(title.text)
        if is_short and (_SLIP.fullmatch(title.text) or (run.size == MOST_CARDS - 1 and not is_header)):
            errors.insert(0, _bad_cell(line, title))
            first_line = line
        elif is_short and not is_header and _MAY_BE_A_CARD.search(title.text):
            cause = f"{quoted(title.text)} was taken for a title. If it is a card, the face-ups are wrong."
            warnings.append(Notice(cause, line))
        else:
            yield left_out(title.text, line)
    if errors or len(cards) < run.size or not FEWEST_CARDS <= run.size <= MOST_CARDS:
        yield Deck(number, first_line, (), errors=_errors(run))
        return
    if any(map(attrgetter("note"), run.cells)):
        warnings += _apply_notes(run, cards)
    if len(set(cards)) < len(cards):
        warnings += _first_few(_repeats(run, cards), "repeat")
    if run.marks:
        warnings += _first_few(_odd_lines(run), "odd line")
    if not run.end:
        warnings.append(Notice("The deck has no 0 at its end.", run.lines[-1]))
    yield Deck(number, first_line, tuple(cards), tuple(sorted(warnings, key=lambda notice: notice.line or 0)))


def _bad_cell(line: int, cell: Cell) -> Notice:
    if cell is UNPLACED:
        return Notice(
            "The line does not have one cell for each column, so this deck's card is not known.", line
        )
    fault = "is not a number or a card" if cell.is_word else "is out of range"
    return Notice(f"{quoted(cell.text)} {fault}. Cards are numbered 1 to 52.", line)


def _errors(run: Run) -> tuple[Notice, ...]:
    entries = list(zip(run.lines, run.cells, strict=True))
    errors = run.errors + _first_few(
        (_bad_cell(*entry) for entry in entries if not entry[1].card), "bad cell"
    )
    cards = [entry for entry in entries if entry[1].card]
    if len(cards) > MOST_CARDS and not run.errors:
        line, extra = cards[MOST_CARDS]
        cause = f"The deck has {run.size:,} cards, and 52 is the most: {quoted(extra.text)} is the 53rd."
        errors.append(Notice(f"{cause} Is a 0 missing?", line))
    elif run.size < FEWEST_CARDS and not errors:
        line, end = run.end or entries[-1]
        cause = (
            f"The deck ends at {quoted(end.text)} with {counted(run.size, 'card')}, but needs at least 28."
        )
        errors.append(Notice(cause, line))
    return tuple(errors)


def _first_few(notices: Iterator[Notice], noun: str) -> list[Notice]:
    named = list(islice(notices, MOST_NAMED + 1))
    if len(named) > MOST_NAMED:
        named[-1] = Notice(f"Here is another {noun}. Any later ones are not listed.", named[-1].line)
    return named


def _odd_lines(run: Run) -> Iterator[Notice]:
    for _, line, mark in run.marks:
        if mark is BLANK and run.size < MOST_CARDS:
            yield Notice("An empty cell was passed over. If it lost a card, the face-ups may be wrong.", line)
        elif mark is NO_CARDS and run.size < MOST_CARDS:
            yield Notice("The line holds no cards. If it lost some, the face-ups may be wrong.", line)
        elif mark is COMMENT and run.size < MOST_CARDS:
            yield Notice(
                "The line was taken for a comment. If it is a card, the face-ups may be wrong.", line
            )
        elif mark is CROWDED:
            yield Notice("The line holds more numbers than the others. Each was read as a card.", line)
        elif mark is SHORT_ROW:
            yield Notice(
                "From here the lines are shorter, and were taken to fill the columns on the left.", line
            )


def _apply_notes(run: Run, cards: list[Card]) -> list[Notice]:
    """Warn of each note that disagrees with its number, and let it mend `cards` where it can."""
    listed = [cell.note for place, cell in enumerate(run.cells, 1) if cell.note and cell.number == place]
    if len(listed) == len(cards) and 2 * sum(map(ne, listed, cards)) > len(cards):
        cards[:] = listed  # "1. 3D", "2. KS"
        return [Notice("The numbers only count the cards, so their names were used.", run.lines[0])]
    mended, overruled = [], []
    for index, (line, cell) in enumerate(zip(run.lines, run.cells, strict=True)):
        card, note = cards[index], cell.note
        if note and note != card:
            cause = f"{quoted(cell.text)} is the {card.name}, but its note says {note.name}."
            if cards.count(card) > 1 and note not in cards:
                cards[index] = note
                outcome = f"The note was used, because the deck has another {card.name} and no {note.name}."
                mended.append(Notice(f"{cause} {outcome}", line))
            else:
                overruled.append(Notice(f"{cause} The number stands.", line))
    return _first_few(iter(mended), "note that was used") + _first_few(iter(overruled), "note that disagrees")


def _repeats(run: Run, cards: list[Card]) -> Iterator[Notice]:
    for index, card in enumerate(cards):
        if (first := cards.index(card)) < index:
            cause = f"{quoted(run.cells[index].text)} repeats the {card.name} of line {run.lines[first]}."
            yield Notice(f"{cause} The deck cannot be played.", run.lines[index])
