"""What must hold of each reader, whatever bytes it is given. The first byte chooses the game or numbering."""

import json
from contextlib import suppress
from functools import reduce
from itertools import zip_longest
from random import Random

from games.engine import deal, lay_out, play, rules_for
from games.engine.validation import validate
from games.formats import (
    FormatError,
    check_solution,
    decode,
    read_board,
    read_decks,
    read_hand,
    write_board,
    write_moves,
)
from games.formats.boards import Order, interpret_board
from games.formats.decks import NUMBERINGS
from games.formats.decks.generating import random_deck_file
from games.formats.decks.marking import mark, marks_as_csv
from games.formats.text import plain
from tests.formats.layouts import LAYOUTS
from tests.positions import EVERY_RULES, random_walk

OPENINGS = [deal(rules, 1) for rules in EVERY_RULES]


SHORT_DECKS = [Random(seed).sample(range(1, 53), 28) for seed in range(2)]
MARKED = read_decks("".join(random_deck_file(3, Random(1))))


def choose(items, data):
    return items[data[0] % len(items) if data else 0]


def decks(data):
    with suppress(FormatError):
        read_hand(decode(data[1:]))
    try:
        result = read_decks(decode(data[1:]), choose(list(NUMBERINGS), data))
    except FormatError:
        return
    assert result.decks or result.warnings
    for number, deck in enumerate(result.decks, 1):
        assert deck.number == number
        assert bool(deck.errors) != (28 <= len(deck.cards) <= 52)
        assert all(notice.line and str(notice).isprintable() for notice in deck.warnings + deck.errors)
        if deck.playable:
            table = lay_out(rules_for("klondike"), deck.completed(Random(0)))
            assert tuple(column[-1] for column in table.columns) == deck.face_ups


def boards(data):
    rules = choose(EVERY_RULES, data)
    for order in Order:
        with suppress(FormatError):
            validate(interpret_board(decode(data[1:]), rules, order, fair=True).position)
    try:
        position = read_board(decode(data[1:]), rules)
    except FormatError:
        return
    validate(position)
    assert interpret_board(write_board(position), rules, Order.COLUMNS).position == position


def moves(data):
    start = choose(OPENINGS, data)
    try:
        solution = check_solution(decode(data[1:]), start)
    except FormatError:
        return
    assert solution.verdict.isprintable()
    assert reduce(play, solution.moves, start) == solution.position
    if solution.moves:
        assert check_solution(write_moves(solution.moves, start), start).moves == solution.moves


def outputs(data):
    try:
        output = decode(data[1:])
    except FormatError:
        return
    marks = mark("output", output, MARKED.decks)
    assert [deck.deck for deck in marks.decks] == [1, 2, 3]
    assert not marks.passed or "".join(plain(output).split()) == "".join(MARKED.text.split())
    assert marks_as_csv([marks]).count("\n") == 4 + len(marks.faults)


def seeds():
    """Good inputs for each target, for a fuzzer to start from."""
    numbers = [*map(str, range(1, 53)), "0", "-1"]
    noted = [f"{number} ({card.name})" for number, card in NUMBERINGS["hdcs"].items()]
    names = [card.code for card in NUMBERINGS["hdcs"].values()]
    texts = ["Title\n" + "\n".join(numbers), ",".join(numbers), "\n".join(noted), " ".join(names)]
    texts += [layout([[*deck, 0] for deck in SHORT_DECKS]) for layout in LAYOUTS.values()]
    texts.append("\n".join(f"{number};{number}" for number in numbers))
    for text in texts:
        for encoding in ("utf-8", "utf-16"):
            yield decks, b"\0" + text.encode(encoding)
    for index, rules in enumerate(EVERY_RULES):
        walk = list(random_walk(rules, 1, 60))
        for position in (OPENINGS[index], *(after for _, _, after in walk[-1:])):
            yield boards, bytes([index]) + write_board(position).encode()
        yield moves, bytes([index]) + write_moves([move for _, move, _ in walk], OPENINGS[index]).encode()
    rows = zip_longest(*OPENINGS[0].columns, fillvalue="")
    yield boards, b"\0" + "\n".join(" ".join(map(str, row)) for row in rows).encode()
    piles = [list(map(str, column)) for column in OPENINGS[0].columns]
    yield boards, b"\0" + json.dumps({"tableau piles": piles, "stock": [], "foundations": []}).encode()
    yield outputs, b"\0" + MARKED.text.encode()
    yield moves, b"\0Deal 1: winnable in 2 moves: 1a 2f"
    yield moves, b"\0-=-=-=\nMove a card from stack 2 to freecell 0\n" + b"=" * 20 + b"\nMove: 32\n"


TARGETS = {target.__name__: target for target in (decks, boards, moves, outputs)}
