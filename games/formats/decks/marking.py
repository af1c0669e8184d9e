"""Marking a program's output for the contest's problem against a deck file."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from games.engine import Card
from games.engine.words import Message, _

from ..errors import FormatError, Notice, quoted
from ..names import CARD, RANK, read_card
from ..text import check_size, plain
from .deck import CONTEST_NUMBERING, FACE_UP_PLACES, Deck
from .mistakes import usual_mistakes

MOST_EXTRA_NAMED = 5
_LONGEST_ANSWER, _LONGEST_SHOWN = 2000, 200
_LABEL = re.compile(r"(?i)(?:game|deck|deal|case)\s{0,20}#?\s{0,20}([0-9]{1,7})(?![0-9])")
_SUIT = "club|diamond|heart|spade"
_NAME = re.compile(rf"(?ai)(?:(-?[0-9]{{1,2}}|{RANK}|one) ?(?:of ?)?({_SUIT})s?)|{CARD}")
_NUMBERED_RANKS = {"1": "ace", "one": "ace", "11": "jack", "12": "queen", "13": "king"}


class Result(StrEnum):
    RIGHT = "pass"
    WORDING = "wording"  # the right cards, in another case or other words
    WRONG = "wrong card"
    CUT_SHORT = "cut short"
    MISSING = "missing"


class DeckMark(NamedTuple):
    deck: int
    result: Result
    differences: tuple[Message, ...] = ()

    @property
    def passed(self) -> bool:
        return self.result is Result.RIGHT


class Marks(NamedTuple):
    """The marks for one output."""

    name: str
    decks: tuple[DeckMark, ...]
    faults: tuple[Notice, ...] = ()  # those of no one deck
    mistakes: tuple[Message, ...] = ()  # the usual ones, where they explain every card

    @property
    def right(self) -> int:
        return sum(mark.passed for mark in self.decks)

    @property
    def passed(self) -> bool:
        return self.right == len(self.decks) and not self.faults


class _Answer(NamedTuple):
    line: int
    label: int | None
    text: str


def markable(decks: Iterable[Deck]) -> list[Deck]:
    """The decks that have a right answer. Raises FormatError if none has."""
    if good := [deck for deck in decks if deck.cards]:
        return good
    raise FormatError(_("No deck of this file can be dealt, so there is nothing to mark against."))


def unreadable(name: str, decks: Sequence[Deck], cause: object) -> Marks:
    marks = tuple(DeckMark(deck.number, Result.MISSING) for deck in decks if deck.cards)
    return Marks(name, marks, (Notice(str(cause)),))


def mark(name: str, output: str, decks: Sequence[Deck], numbering: str = CONTEST_NUMBERING) -> Marks:
    """Spacing is not significant, and a deck in error is not marked. Raises FormatError if it is too long."""
    check_size(len(output))
    output = re.sub("\r\n?", "\n", plain(output))
    last = decks[-1].number
    answers, extra = _answers(output, most=last + MOST_EXTRA_NAMED + 1)
    good = markable(decks)
    labels = [answer.label for answer in answers]
    faults = []
    # Labels that count from 0, or never change, are a fault of wording, so the order decides.
    if None in labels or 0 in labels or (len(set(labels)) < len(labels) in (len(decks), len(good))):
        # A program may or may not answer for a deck in error.
        order = (
            good
            if len(good) == len(decks)
            else max(decks, good, key=lambda order: _agreement(order, answers))
        )
        by_deck = {deck.number: answer for deck, answer in zip(order, answers, strict=False)}
        spare = answers[len(order) :]
    else:
        by_deck = {answer.label or 0: answer for answer in reversed(answers)}
        # An answer for a deck in error is neither right nor wrong.
        spare = [a for a in answers if by_deck[a.label or 0] is not a or (a.label or 0) > last]
        lines = [by_deck[deck.number].line for deck in good if deck.number in by_deck]
        if lines != sorted(lines):
            faults.append(Notice(_("The games are not in the order of the decks.")))
    extra += [(answer.line, answer.text) for answer in spare]
    marks, cards = [], []
    for deck in good:
        if answer := by_deck.get(deck.number):
            text, rest = _without_later_lines(answer, deck)
            extra += rest
            deck_mark, given = _mark_deck(deck, text)
            marks.append(deck_mark)
            cards.append((deck, given))
        else:
            marks.append(DeckMark(deck.number, Result.MISSING))
    for line, text in sorted(extra)[:MOST_EXTRA_NAMED]:
        faults.append(Notice(_("{text} is not part of the answer.", text=quoted(text)), line))
    if len(extra) > MOST_EXTRA_NAMED:
        faults.append(Notice(_("There is more text that is not part of the answer.")))
    return Marks(name, tuple(marks), tuple(faults), usual_mistakes(cards, numbering))


def _agreement(decks: Sequence[Deck], answers: Sequence[_Answer]) -> int:
    """How many cards are right, if the answers are for these decks in order."""
    return sum(
        _card(name) == card
        for deck, answer in zip(decks, answers, strict=False)
        for name, card in zip(_names(answer.text[:_LONGEST_ANSWER]), deck.face_ups, strict=False)
    )


def _answers(output: str, most: int) -> tuple[list[_Answer], list[tuple[int, str]]]:
    """Each answer, from its label to the next, and the lines before the first. With no labels, each line."""
    labels = list(islice(_LABEL.finditer(output), most))
    if not labels:
        return [_Answer(line, None, text) for line, text in islice(_filled(output, 1), most)], []
    answers, line = [], 1 + output.count("\n", 0, labels[0].start())
    for label, end in zip(labels, [*(label.start() for label in labels[1:]), len(output)], strict=True):
        text = output[label.start() : end]
        answers.append(_Answer(line, int(label[1]), text))
        line += text.count("\n")
    return answers, list(islice(_filled(output[: labels[0].start()], 1), MOST_EXTRA_NAMED + 1))


def _filled(text: str, first: int) -> Iterator[tuple[int, str]]:
    return ((line, content) for line, content in enumerate(io.StringIO(text), first) if content.strip())


def _without_later_lines(answer: _Answer, deck: Deck) -> tuple[str, list[tuple[int, str]]]:
    """An answer ends with the line that completes its cards."""
    if _squeezed(answer.text) == _squeezed(deck.text):
        return answer.text, []
    lines, text = _filled(answer.text, answer.line), ""
    for _line, content in lines:
        text = " ".join(f"{text} {content}".split())[:_LONGEST_ANSWER]
        if len(text) == _LONGEST_ANSWER or len(_names(text)) >= len(FACE_UP_PLACES):
            break
    return text, list(islice(lines, MOST_EXTRA_NAMED + 1))


def _mark_deck(deck: Deck, text: str) -> tuple[DeckMark, list[Card | None]]:
    """The mark, and the cards that the answer names."""
    if _squeezed(text) == _squeezed(deck.text):
        return DeckMark(deck.number, Result.RIGHT), list(deck.face_ups)
    names = _names(text)
    given = list(map(_card, names))
    whole = {"given": quoted(text, _LONGEST_SHOWN), "right": quoted(deck.text, _LONGEST_SHOWN)}
    same_start = _squeezed(deck.text).lower().startswith(_squeezed(text).lower())
    if same_start and len(_squeezed(text)) == len(_squeezed(deck.text)):
        cause = _("The case differs: it is {given}, and should be {right}.", **whole)
        return DeckMark(deck.number, Result.WORDING, (cause,)), given
    if same_start or (0 < len(names) < len(FACE_UP_PLACES) and tuple(given) == deck.face_ups[: len(names)]):
        cause = _("The answer is cut short: it is {given}, and should be {right}.", **whole)
        return DeckMark(deck.number, Result.CUT_SHORT, (cause,)), []
    if len(names) != len(FACE_UP_PLACES):
        cause = _("The answer is {given}, and should be {right}.", **whole)
        return DeckMark(deck.number, Result.WRONG, (cause,)), []
    wrong = tuple(
        _(
            "Card {place} is {given}, and should be {right}.",
            place=place,
            given=quoted(name),
            right=right.name,
        )
        for place, (name, card, right) in enumerate(zip(names, given, deck.face_ups, strict=True), 1)
        if card != right
    )
    cause = _("The wording is {given}, and should be {right}.", **whole)
    return DeckMark(deck.number, Result.WRONG if wrong else Result.WORDING, wrong or (cause,)), given


def _names(text: str) -> list[str]:
    """The cards as they are written. The commas show where one is that names no card."""
    body = _LABEL.sub("", text, count=1).lstrip(" :.)-")
    parts = [part.strip(" .") for part in body.split(",") if part.strip(" .")]
    found = [match[0] for match in _NAME.finditer(body)]
    return parts if len(found) < len(parts) == len(FACE_UP_PLACES) else found


def _card(name: str) -> Card | None:
    match = _NAME.search(name)
    if match and match[1]:
        return read_card(f"{_NUMBERED_RANKS.get(match[1].lower(), match[1])} of {match[2]}")
    return read_card(match[0]) if match else None


def _squeezed(text: str) -> str:
    return "".join(text.split())


def marks_as_csv(outputs: Iterable[Marks]) -> str:
    """A row for each output and deck. The mark at the start tells a spreadsheet that it is UTF-8."""
    table = io.StringIO()
    writer = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["Output", "Deck", "Mark", "Fault", "Details", "Likely cause"])
    for marks in outputs:
        name, cause = _as_text([marks.name]), _as_text(marks.mistakes)
        for deck in marks.decks:
            fault = (
                ["pass", "", "", ""]
                if deck.passed
                else ["fail", deck.result, _as_text(deck.differences), cause]
            )
            writer.writerow([name, deck.deck, *fault])
        writer.writerows([name, "", "fail", "other", _as_text([fault]), ""] for fault in marks.faults)
    return "\ufeff" + table.getvalue()


def _as_text(parts: Iterable[object]) -> str:
    """A cell that stays text in a spreadsheet, whichever separator the file is opened with."""
    text = re.sub(r"""(?<=[;,|\s])(?="*[-=+@])""", "'", " ".join(map(str, parts)))
    return text if not text or text[0].isalpha() else f"'{text}"
