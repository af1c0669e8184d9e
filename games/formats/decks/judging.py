"""Making a deck of each run, or naming why it is withheld."""

import re
from collections.abc import Iterator
from itertools import chain, islice, takewhile

from games.engine import Card
from games.engine.words import _, ngettext

from ..errors import FormatError, Notice, quoted
from .cells import Cell
from .cutting import Run, name_titles
from .deck import FEWEST_CARDS, MOST_CARDS, Deck

MOST_NAMED = 5
# A cell that may hide the end of a deck, or a deck made a comment with no space after the sign.
_MANY_CARDS = re.compile(r"#[0-9]{1,2}[ ,;|]+[0-9]|.*[ ,;|]0(?:[ ,;|][-0-9 ,;|]*)?$|(?:\w{1,3}\W{1,3}){20}")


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
        if unsure_line:
            cause = _("This deck's number is not certain until line {line} is mended.", line=unsure_line)
            run.errors.append(Notice(cause, _first_line(run)))
        elif len(run.entries) > FEWEST_CARDS and (all_count or number == 1):
            line, first = run.entries[0]
            cards = [cell.card for _line, cell in run.entries]
            is_headed = any(cell.text.endswith(":") for _line, cell in run.above)
            counts_decks = first.number == len(head) and first_is_alone and not (is_headed or first.note)
            is_count = all_count or counts_decks or (count_cards and first.card in cards[1:])
            if is_count and first.card and not len(set(cards)) == len(cards) == MOST_CARDS:
                cause = _(
                    "{text} may be a card or a count. Delete a count; write a card by its name, {code}.",
                    text=quoted(first.text),
                    code=first.card.code,
                )
                run.errors.append(Notice(cause, line))
        deck = _deck(number, run, warnings)
        unsure_line, any_read = unsure_line or run.unsure_line, any_read or bool(deck.cards)
        first_error = first_error or next(iter(deck.errors), None)
        if number > MOST_CARDS and first_error and not any_read:
            cause = _("{cause} None of the first 53 decks can be read.", cause=first_error.message)
            raise FormatError(cause, first_error.line)
        yield deck


def _first_line(run: Run) -> int:
    return run.entries[0][0] if run.entries else run.end[0] if run.end else 0


def _deck(number: int, run: Run, file_warnings: list[Notice]) -> Deck:
    entries, errors, size = run.entries, run.errors, len(run.entries)
    cards = [cell.card for _line, cell in entries if cell.card is not None]
    bad = [entry for entry in entries if entry[1].card is None] if len(cards) < size else []
    hiding = [e for e in run.above + bad if not e[1].is_title and _MANY_CARDS.match(e[1].text)]
    if run.above and run.above[-1][1].text[0] == "#" and size > 1 and run.above[-1][0] == entries[1][0]:
        hiding.append(run.above[-1])
    if hiding or not size:
        run.unsure_line = run.unsure_line or (hiding[0][0] if hiding else _first_line(run))
    line = _first_line(run)
    just_above = list(takewhile(lambda entry: not entry[1].is_title, reversed(run.above)))
    doubtful = [
        e for e in run.above if e in hiding or (e in just_above and (size < MOST_CARDS or e[0] == line))
    ]
    name_titles((entry for entry in run.above if entry not in doubtful), file_warnings)
    errors += [_bad_cell(*entry, is_above=True) for entry in doubtful] + [_bad_cell(*entry) for entry in bad]
    if size < MOST_CARDS:
        errors += [Notice(cell.doubt, line) for _place, (line, cell) in run.doubts if cell.doubt]
    if len(cards) > MOST_CARDS:
        line, cell = [entry for entry in entries if entry[1].card][MOST_CARDS]
        cause = _(
            "The deck has {count:,} cards, and 52 is the most: {text} is the 53rd. Is a 0 missing?",
            count=len(cards),
            text=quoted(cell.text),
        )
        errors.append(Notice(cause, line))
    elif size < FEWEST_CARDS and not errors:
        line, cell = run.end or entries[-1]
        cause = ngettext(
            "The deck ends at {text} with {count} card, but needs at least 28.",
            "The deck ends at {text} with {count} cards, but needs at least 28.",
            size,
            text=quoted(cell.text),
        )
        errors.append(Notice(cause, line))
    warnings = [] if errors else _apply_notes(run, cards)
    if errors:
        return Deck(number, (doubtful[0][0] if doubtful else _first_line(run)), (), errors=_first_few(errors))
    if len(set(cards)) < size:
        warnings += _repeats(run, cards)
    if not run.end:
        warnings.append(Notice(_("The deck has no 0 at its end."), entries[-1][0]))
    return Deck(number, _first_line(run), tuple(cards), _first_few(warnings))


def _bad_cell(line: int, cell: Cell, *, is_above: bool = False) -> Notice:
    text = quoted(cell.text)
    if cell.number is not None:
        return Notice(_("{text} is out of range. Cards are numbered 1 to 52.", text=text), line)
    if is_above:
        return Notice(
            _("{text} is not a number or a card. If it is a title, begin it with “# ”.", text=text), line
        )
    return Notice(
        _("{text} is not a number or a card. Correct it, or put a remark in brackets.", text=text), line
    )


def _first_few(notices: list[Notice]) -> tuple[Notice, ...]:
    notices.sort(key=lambda notice: notice.line or 0)
    more = [
        Notice(_("Here is another fault. Any later ones are not listed."), n.line)
        for n in notices[MOST_NAMED:]
    ]
    return (*notices[:MOST_NAMED], *more[:1])


def _apply_notes(run: Run, cards: list[Card]) -> list[Notice]:
    """Where a note disagrees, the card that the deck lacks wins. Adds an error if that does not decide."""
    warnings = []
    for place, (line, cell) in enumerate(run.entries):
        if cell.note is None or cell.note == (card := cards[place]):
            continue
        values = {"text": quoted(cell.text), "card": card.name, "note": cell.note.name}
        if (cards.count(card) > 1) == (cell.note in cards):
            cause = _("{text} is the {card}, but its note says {note}. Correct one of them.", **values)
            run.errors.append(Notice(cause, line))
        elif cell.note in cards:
            cause = _("{text} is the {card}. Its note says {note}, which the deck has elsewhere.", **values)
            warnings.append(Notice(cause, line))
        else:
            cards[place] = cell.note
            cause = _(
                "{text} repeats the {card}. Its note, {note}, was used: the deck lacks that card.", **values
            )
            warnings.append(Notice(cause, line))
    return warnings


def _repeats(run: Run, cards: list[Card]) -> Iterator[Notice]:
    for place, (line, cell) in enumerate(run.entries):
        if (first := cards.index(cards[place])) < place:
            cause = _(
                "{text} repeats the {card} of line {line}. The deck cannot be played.",
                text=quoted(cell.text),
                card=cards[place].name,
                line=run.entries[first][0],
            )
            yield Notice(cause, line)
