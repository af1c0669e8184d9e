"""What must hold of each reader, whatever bytes it is given. The first byte chooses the game or numbering."""

from contextlib import suppress
from functools import reduce
from random import Random

from games.engine import deal, lay_out, play, rules_for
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
from games.formats.decks import NUMBERINGS
from tests.positions import EVERY_RULES, random_walk

OPENINGS = [deal(rules, 1) for rules in EVERY_RULES]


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
    try:
        position = read_board(decode(data[1:]), rules)
    except FormatError:
        return
    position.validate()
    assert read_board(write_board(position), rules) == position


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


def seeds():
    """Good inputs for each target, for a fuzzer to start from."""
    numbers = [*map(str, range(1, 53)), "0", "-1"]
    noted = [f"{number} ({card.name})" for number, card in NUMBERINGS["hdcs"].items()]
    names = [card.code for card in NUMBERINGS["hdcs"].values()]
    texts = ["Title\n" + "\n".join(numbers), ",".join(numbers), "\n".join(noted), " ".join(names)]
    texts.append("\n".join(f"{number};{number}" for number in numbers))
    for text in texts:
        for encoding in ("utf-8", "utf-16"):
            yield decks, b"\0" + text.encode(encoding)
    for index, rules in enumerate(EVERY_RULES):
        walk = list(random_walk(rules, 1, 60))
        for position in (OPENINGS[index], *(after for _, _, after in walk[-1:])):
            yield boards, bytes([index]) + write_board(position).encode()
        yield moves, bytes([index]) + write_moves([move for _, move, _ in walk], OPENINGS[index]).encode()
    yield moves, b"\0-=-=-=\nMove a card from stack 2 to freecell 0\n" + b"=" * 20 + b"\nMove: 32\n"


TARGETS = {target.__name__: target for target in (decks, boards, moves)}
