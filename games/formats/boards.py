"""Board text: fc-solve's format, extended for a stock and face-down cards."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from games.engine import Card, InvalidPosition, Position, Rules, Suit
from games.engine.cards import RANK_LETTERS
from games.engine.options import counted

from .errors import FormatError
from .names import words_of
from .text import lines_of, quoted

MAX_LENGTH = 20_000
_HEADINGS = {
    **dict.fromkeys(("foundations", "foundation", "founds"), "Foundations"),
    **dict.fromkeys(("freecells", "free cells", "freecell", "cells", "fc"), "Freecells"),
    **dict.fromkeys(("talon", "stock"), "Talon"),
    "waste": "Waste",
    "passes": "Passes",
}
_HEADING = re.compile(rf"[\s\"]*({'|'.join(_HEADINGS)}) ?:(.*)", re.IGNORECASE | re.ASCII)
_FOUNDATION = re.compile(r"([CDHS♣♦♥♠])-?(1[0-3]|[0-9ATJQK])")
_FOUNDATION_ORDER = (Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES)
_RANKS = {letter: rank for rank, letter in enumerate(RANK_LETTERS, 1)}


class _Line(NamedTuple):
    number: int | None = None
    text: str = ""


class _Column(NamedTuple):
    cards: tuple[Card, ...] = ()
    face_down: int = 0


def write_board(position: Position) -> str:
    """The whole position as text, face-down cards and stock included."""
    lines = []
    if any(position.foundations):
        homes = (
            f"{suit.letter}-{('0' + RANK_LETTERS)[rank]}"
            for suit in _FOUNDATION_ORDER
            for rank in position.foundations[suit::4]
        )
        lines.append(f"Foundations: {' '.join(homes)}")
    if any(position.cells):
        lines.append(f"Freecells: {_codes(position.cells)}")
    if position.rules.draw:
        lines += [f"Talon: {_codes(position.stock)}", f"Waste: {_codes(position.waste)}"]
        if position.redeals is not None:
            lines.append(f"Passes: {position.redeals + 1}")
    for column, down in zip(position.columns, position.face_down, strict=True):
        lines.append("".join(f"<{card.code}> " for card in column[:down]) + _codes(column[down:]) or ":")
    return "".join(line.rstrip() + "\n" for line in lines)


def _codes(cards: Iterable[Card | None]) -> str:
    return " ".join(card.code if card else "-" for card in cards)


def read_board(text: str, rules: Rules) -> Position:
    """The position that board text describes. Raises FormatError, naming the line or the card."""
    if len(text) > MAX_LENGTH:
        raise FormatError(f"A board takes at most {MAX_LENGTH:,} characters. Give one position.")
    headed, lines = _sort_lines(text)
    stock = _cards(headed.get("Talon", _Line()))
    cells = _cells(headed.get("Freecells", _Line()), rules)
    filled = [line for line in lines if line.text]
    if not filled and not headed:
        raise FormatError("There are no cards here. Write a line for each column, such as: 4C 2C 9C 8C QS")

    if dealt := _as_rows(filled, rules):
        columns, spare = dealt
        cells = (*spare, *cells[len(spare) :])
    else:
        columns = [_column(line) for line in _with_empty_columns(lines, rules, bool(headed))]
    position = Position(
        rules,
        columns=tuple(column.cards for column in columns),
        face_down=tuple(column.face_down for column in columns),
        cells=cells,
        foundations=_foundations(headed.get("Foundations", _Line()), rules),
        stock=stock,
        waste=_cards(headed.get("Waste", _Line())),
        redeals=_redeals(headed.get("Passes"), rules, stock),
    )
    untouched = tuple(map(len, position.columns)) == rules.depths and not any(position.foundations)
    if untouched and not any(position.face_down) and not position.waste:
        position = position._replace(face_down=rules.face_down())
    _validate(position)
    return position


def _sort_lines(text: str) -> tuple[dict[str, _Line], list[_Line]]:
    """The lines with a heading, and the others from the first column on. A blank line has no text."""
    headed: dict[str, _Line] = {}
    lines: list[_Line] = []
    begun = False
    for number, line in lines_of(text):
        if match := _HEADING.match(line):
            heading = _HEADINGS[match[1].lower()]
            if heading in headed:
                raise FormatError(f"This is a second “{heading}:” line. Give one position.", number)
            headed[heading] = _Line(number, match[2])
        elif not (words := list(words_of(line))):
            lines.append(_Line(number))
            continue
        elif begun or not _is_title(line):
            begun = True
            lines.append(_Line(number, " ".join(word for word, _ in words)))
        if not begun:
            lines.clear()
    return headed, lines


def _is_title(line: str) -> bool:
    cards = [bool(card) for _, card in words_of(re.sub("[<>:]", " ", line))]
    return bool(cards) and not cards[0] and 2 * sum(cards) < len(cards)


def _marked_cards(line: _Line) -> list[tuple[Card, bool]]:
    """Each card of a line, and whether it is face down."""
    marked, down = [], False
    for word, card in words_of(re.sub("([<>])", r" \1 ", line.text.removeprefix(":"))):
        if card:
            marked.append((card, down))
        elif word == "<>"[down]:
            down = not down
        else:
            raise _not_a_card(word, line)
    return marked


def _not_a_card(word: str, line: _Line) -> FormatError:
    return FormatError(f"{quoted(word)} is not a card. Write the rank, then the suit, as in TD.", line.number)


def _cards(line: _Line) -> tuple[Card, ...]:
    return tuple(card for card, _ in _marked_cards(line))


def _column(line: _Line) -> _Column:
    return _stack(_marked_cards(line), line.number)


def _stack(marked: list[tuple[Card, bool]], line: int | None = None) -> _Column:
    face_down = sum(down for _, down in marked)
    for card, down in marked[face_down:]:
        if down:
            raise FormatError(f"The {card.name} is face down, but lies on a face-up card.", line)
    return _Column(tuple(card for card, _ in marked), face_down)


def _as_rows(lines: list[_Line], rules: Rules) -> tuple[list[_Column], list[Card]] | None:
    """The columns, and any cards for the cells, if the lines are a fresh deal as it looks on screen."""
    rows = [_marked_cards(line) for line in lines]
    shape = [sum(row < depth for depth in rules.depths) for row in range(max(rules.depths))]
    left_over = 0 if rules.draw else 52 * rules.decks - sum(rules.depths)
    if any(line.text.startswith(":") for line in lines):
        return None
    if list(map(len, rows)) not in (shape, [*shape, left_over]):
        return None
    stacks: list[list[tuple[Card, bool]]] = [[] for _ in rules.depths]
    for level, row in enumerate(rows[: len(shape)]):
        reaching = (stack for stack, depth in zip(stacks, rules.depths, strict=True) if level < depth)
        for stack, card in zip(reaching, row, strict=True):
            stack.append(card)
    return list(map(_stack, stacks)), [card for row in rows[len(shape) :] for card, _ in row]


def _with_empty_columns(lines: list[_Line], rules: Rules, headed: bool) -> list[_Line]:
    """The lines that are columns. A blank line is one only where the count of columns calls for it."""
    wanted = len(rules.depths)
    filled = [index for index, line in enumerate(lines) if line.text]
    if len(filled) >= wanted:
        return [lines[index] for index in filled]
    first, end = (filled[0], filled[-1] + 1) if filled else (0, 0)
    start = max(0, min(first, end - wanted))
    columns = lines[start : max(end, start + wanted)]
    # Pasting drops blank lines at the end, so a game under way may lack its last empty columns.
    return columns + [_Line()] * (wanted - len(columns) if headed else 0)


def _cells(line: _Line, rules: Rules) -> tuple[Card | None, ...]:
    cells: list[Card | None] = []
    for word, card in words_of(line.text):
        if not card and word.strip("-*_"):
            raise _not_a_card(word, line)
        cells.append(card)
    if any(cells[rules.cells :]):
        cells = [card for card in cells if card]
        if len(cells) > rules.cells:
            room = f"this game of {rules.name} has {counted(rules.cells, 'cell')}"
            raise FormatError(f"The cells hold {counted(len(cells), 'card')}, but {room}.", line.number)
    return (*cells, *[None] * rules.cells)[: rules.cells]


def _foundations(line: _Line, rules: Rules) -> tuple[int, ...]:
    ranks: dict[int, int] = {}
    for word, card in words_of(line.text):
        if match := _FOUNDATION.fullmatch(word.upper()):
            suit = next(suit for suit in Suit if match[1] in (suit.letter, suit.symbol))
            rank = _RANKS.get(match[2]) or int(match[2])
        elif card:
            suit, rank = card.suit, card.rank
        else:
            cause = f"{quoted(word)} is not a foundation. Write the suit, then its top rank, as in H-6."
            raise FormatError(cause, line.number)
        free = [slot for slot in range(suit, 4 * rules.decks, 4) if slot not in ranks]
        if not free:
            cause = f"{rules.name} has only {counted(rules.decks, 'foundation')} for {suit.word}."
            raise FormatError(cause, line.number)
        ranks[free[0]] = rank
    return tuple(ranks.get(slot, 0) for slot in range(4 * rules.decks))


def _redeals(line: _Line | None, rules: Rules, stock: tuple[Card, ...]) -> int | None:
    given = " ".join(word for word, _ in words_of(line.text)).lower() if line else ""
    if not line or (given == "unlimited" and rules.passes is None):
        return None if rules.passes is None else rules.passes - 1
    if rules.passes is None:
        cause = "This board limits the passes, but the game chosen does not. Choose 1 or 3 passes."
        raise FormatError(cause, line.number)
    match = re.fullmatch("([0-9])(?: left)?", given)
    if not match or not bool(stock) <= int(match[1]) <= rules.passes:
        most = counted(rules.passes, "pass", "passes")
        cause = f"The passes left, counting this one, cannot be {quoted(given)} in a game of {most}."
        raise FormatError(cause, line.number)
    return max(int(match[1]) - 1, 0)


def _validate(position: Position) -> None:
    rules, found = position.rules, len(position.columns)
    wanted = len(rules.depths)
    faults = []
    if found != wanted:
        faults.append(
            f"{rules.name} has {wanted} columns, not {found}. Write a line for each, “:” if it is empty."
        )
        # A missing card is often why the lines do not add up, so it is still named.
        heap = tuple(card for column in position.columns for card in column)
        position = position._replace(columns=(heap, *[()] * (wanted - 1)), face_down=(0,) * wanted)
    try:
        position.validate()
    except InvalidPosition as error:
        faults.insert(0, str(error))
    if faults:
        raise FormatError(" ".join(faults))
