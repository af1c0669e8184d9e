"""Making a deck of each run, or naming why it is withheld."""

import re
from collections.abc import Iterator
from itertools import chain, islice, takewhile

from games.engine import Card
from games.engine.words import Large, _, ngettext

from ..errors import FormatError, Notice, quoted
from .cells import HEADING, Cell
from .cutting import Run, name_titles
from .deck import FEWEST_CARDS, MOST_CARDS, Deck

MOST_NAMED = 5
_MAY_BE_A_COUNT = _("{text} may be a card or a count. Delete a count; write a card by its name, {code}.")
_UNSURE = _("This deck's number is not certain until line {line} is mended.")
_TOO_LONG = _("The deck has {count} cards, and 52 is the most: {text} is the 53rd. Is a 0 missing?")
_OUT_OF_RANGE = _("{text} is out of range. Cards are numbered 1 to 52.")
_NOT_A_CARD = _("{text} is not a number or a card. Correct it, or put a remark in brackets.")
_NOT_A_TITLE = _("{text} is not a number or a card. If it is a title, begin it with “# ”.")
_NOT_UTF_8 = _("{text} has a character that could not be read. Delete it, or save the file as UTF-8.")
_NOTE_DISAGREES = _("{text} is {card}, but its note says {note}. Correct one of them.")
_NOTE_LOSES = _("{text} is {card}. Its note says {note}, which the deck has elsewhere.")
_NOTE_WINS = _("{text} repeats {card}. Its note, {note}, was used: the deck lacks that card.")
_REPEATS = _("{text} repeats {card} of line {line}. The deck cannot be played.")


def judged(runs: Iterator[Run], warnings: list[Notice], *, first_is_alone: bool = True) -> Iterator[Deck]:
    """Raises FormatError if none of the first 53 decks can be read."""
    head = list(islice(runs, MOST_CARDS + 1))
    if not head:
        warnings.append(Notice(_("The file ends before its first deck.")))
    firsts = [run.entries[0][1].number if run.entries else None for run in head]
    count_cards = firsts == [len(run.entries) - 1 for run in head]
    all_count = len(head) > 1 and (count_cards or firsts == list(range(1, len(head) + 1)))
    unsure_line, first_error, any_read = None, None, False
    for number, run in enumerate(chain(head, runs), 1):
        line, first = run.entries[0] if run.entries else (run.end or 0, Cell(""))
        if unsure_line:
            run.errors.append(Notice(_UNSURE.given(line=unsure_line), line))
        elif first.card and not first.note and len(run.entries) > FEWEST_CARDS and (all_count or number == 1):
            is_headed = any(HEADING.fullmatch(cell.text) for _line, cell in run.above)
            counts_decks = first.number == len(head) and first_is_alone and not is_headed
            is_count = all_count or counts_decks or count_cards
            if is_count and not len(set(run.cards)) == len(run.entries) == MOST_CARDS:
                cause = _MAY_BE_A_COUNT.given(text=quoted(first.text), code=first.card.code)
                run.errors.append(Notice(cause, line))
        deck = _deck(number, line, run, warnings)
        if deck.errors and not unsure_line and _may_not_be_one(run):
            unsure_line = deck.errors[0].line
        first_error, any_read = first_error or next(iter(deck.errors), None), any_read or bool(deck.cards)
        if number > MOST_CARDS and first_error and not any_read:
            cause = _("{cause} None of the first 53 decks can be read.", cause=first_error.message)
            raise FormatError(cause, first_error.line)
        yield deck


def _may_not_be_one(run: Run) -> bool:
    """Whether a run in error may be no deck or two: it is empty, a word hides a 0, or `#` begins its line."""
    words = [(n, cell.text) for n, cell in run.above + run.entries if not (cell.is_data or cell.is_title)]
    return (
        run.is_unsure
        or not run.entries
        or any(
            re.search(r"[ ,;|]0(?![^ ,;|])", text) or (text[0] == "#" and line == run.entries[0][0])
            for line, text in words
        )
    )


def _deck(number: int, line: int, run: Run, file_warnings: list[Notice]) -> Deck:
    entries, errors, cards, size = run.entries, run.errors, run.cards, len(run.entries)
    just_above = takewhile(lambda entry: not entry[1].is_title, reversed(run.above))
    doubtful = [
        e for e in just_above if size < MOST_CARDS or e[0] == line or len(e[1].text) > 2 * FEWEST_CARDS
    ]
    name_titles((entry for entry in run.above if entry not in doubtful), file_warnings)
    errors += [_bad_cell(*entry, is_above=not entry[1].text[0].isdigit()) for entry in doubtful]
    errors += [_bad_cell(*entry) for entry in entries if entry[1].card is None] if len(cards) < size else []
    errors += run.gaps if size < MOST_CARDS else []
    if len(cards) > MOST_CARDS:
        at, cell = [entry for entry in entries if entry[1].card][MOST_CARDS]
        errors.append(Notice(_TOO_LONG.given(count=Large(len(cards)), text=quoted(cell.text)), at))
    elif size < FEWEST_CARDS and not errors:
        cause = ngettext(
            "The deck ends at {text} with {count} card, but needs at least 28.",
            "The deck ends at {text} with {count} cards, but needs at least 28.",
            size,
            text=quoted("0" if run.end else entries[-1][1].text),
        )
        errors.append(Notice(cause, run.end or entries[-1][0]))
    warnings = [] if errors else _apply_notes(run, cards)
    if errors:
        return Deck(number, doubtful[-1][0] if doubtful else line, (), errors=_first_few(errors))
    for place, card in enumerate(cards) if len(set(cards)) < size else ():
        if (first := cards.index(card)) < place:
            cause = _REPEATS.given(
                text=quoted(entries[place][1].text), card=card.phrase, line=entries[first][0]
            )
            warnings.append(Notice(cause, entries[place][0]))
    if not run.end:
        warnings.append(Notice(_("The deck has no 0 at its end."), entries[-1][0]))
    return Deck(number, line, tuple(cards), _first_few(warnings))


def _bad_cell(line: int, cell: Cell, *, is_above: bool = False) -> Notice:
    cause = _OUT_OF_RANGE if cell.is_data else _NOT_A_TITLE if is_above else _NOT_A_CARD
    is_garbled = "\ufffd" in cell.text and not re.search(r"[^\W\d]", cell.text)
    return Notice((_NOT_UTF_8 if is_garbled else cause).given(text=quoted(cell.text)), line)


def _first_few(notices: list[Notice]) -> tuple[Notice, ...]:
    notices.sort(key=lambda notice: notice.line or 0)
    more = _("Here is another fault. Any later ones are not listed.")
    return (*notices[:MOST_NAMED], *(Notice(more, each.line) for each in notices[MOST_NAMED:][:1]))


def _apply_notes(run: Run, cards: list[Card]) -> list[Notice]:
    """Where a note disagrees, the card that the deck lacks wins. Adds an error if that does not decide."""
    warnings = []
    for place, (line, cell) in enumerate(run.entries):
        if cell.note is None or cell.note == (card := cards[place]):
            continue
        values = {"text": quoted(cell.text), "card": card.phrase, "note": cell.note.phrase}
        if (cards.count(card) > 1) == (cell.note in cards):
            run.errors.append(Notice(_NOTE_DISAGREES.given(**values), line))
        elif cell.note in cards:
            warnings.append(Notice(_NOTE_LOSES.given(**values), line))
        else:
            cards[place] = cell.note
            warnings.append(Notice(_NOTE_WINS.given(**values), line))
    return warnings
