"""Each way of making a move, in every game. One page serves them all."""

from random import Random

import pytest

from games.engine import HOME, TURN, Kind, autoplay, deal, legal_moves, play
from games.engine.catalogue import GAMES
from games.engine.moves import landing, movable_run
from tests.browser.table import numbered, tapped
from tests.chromium import PHONE

FOCUSED = "document.activeElement.closest('[data-pile]')?.dataset.pile"
# Between them they have every kind of pile, of stock and of move text.
SAMPLE = ("gaps", "monte-carlo", "flower-garden", "canfield", "calculation", "la-belle-lucie", "golf")


def kind_of(position, move):
    return move.source.kind, move.target.kind, move.size > 1, move.goes_home and move.target != HOME


def varied_line(position, length, seed=1):
    """A few moves, each of a kind not yet made if there is one."""
    chance, made, line = Random(seed), set(), []
    while len(line) < length and (moves := legal_moves(position)):
        move = chance.choice([each for each in moves if kind_of(position, each) not in made] or moves)
        made.add(kind_of(position, move))
        line.append(move)
        position = autoplay(play(position, move), move)[0]
    return line


def lively_deal(key, length):
    """The number of a deal that allows that many moves, and the moves."""
    lines = ((number, varied_line(deal(GAMES[key], number), length)) for number in range(1, 99))
    return next((number, line) for number, line in lines if len(line) == length)


def is_one_press(position, move):
    return move == TURN or (position.rules.layout.one_tap and tapped(position, move) == move)


def by_clicks(table):
    def click(move):
        # Or it could be the second half of a double click.
        table.page.mouse.click(1, table.page.viewport_size["height"] / 2)
        for point in table.points(move)[: 1 if is_one_press(table.position, move) else 2]:
            table.page.mouse.click(*point)

    return click


def by_arrows(table):
    keys, names = table.page.keyboard, table.position.rules.names

    def walk_to(pile):
        for _ in range(len(names)):
            if table.page.evaluate(FOCUSED) == names[pile]:
                return
            keys.press("ArrowRight")
        raise AssertionError(f"The arrows never reach {names[pile]}.")

    def press(move):
        position = table.position
        if move == TURN and movable_run(position, TURN.source):
            return keys.press(".")
        walk_to(move.source)
        for _ in range(0 if position.rules.layout.pairs_go_to else move.size - 1):
            keys.press("ArrowUp")
        keys.press("Enter")
        if not is_one_press(position, move):
            walk_to(landing(position, move))
            keys.press("Enter")
        return None

    return press


def by_forms(table):
    def press(locator):
        with table.page.expect_navigation():
            locator.click(force=True)

    def submit(move):
        position, names = table.position, table.position.rules.names
        rivals = [each for each in legal_moves(position) if each[:2] == move[:2]]
        if move == TURN:
            press(table.page.locator('#board [name="move"]'))
        elif len(rivals) > 1 and move.source.kind is Kind.COLUMN:
            table.page.get_by_label("pick a move").select_option(str(move))
            press(table.button("Move"))
        else:
            for pile in (move.source, landing(position, move))[: 1 if is_one_press(position, move) else 2]:
                press(table.pile(names[pile]))

    return submit


def play_by(page, keys, gestures, moves_each):
    faults = {}
    for key in keys:
        number, line = lively_deal(key, len(gestures) * moves_each)
        table = numbered(page, key, number)
        for turn, move in enumerate(line):
            gesture = gestures[turn % len(gestures)]
            table.make(move, gesture(table))
            if not table.is_true():
                faults[key] = (number, turn, str(move), gesture.__name__, table.remark.inner_text())
                break
    assert faults == {}


def by_drag(table):
    return table.drag


def by_touch(table):
    return table.tap


def by_typing(table):
    return table.type


GESTURES = (by_drag, by_typing, by_clicks, by_arrows, by_touch)


@pytest.mark.slow
def test_each_kind_of_table_is_played_in_every_way(new_page):
    play_by(new_page(viewport=PHONE, has_touch=True), SAMPLE, GESTURES, 1)


@pytest.mark.slow
def test_every_game_is_played_in_every_way(new_page):
    play_by(new_page(has_touch=True), GAMES, GESTURES[::-1], 1)


@pytest.mark.slow
def test_every_game_is_played_without_javascript(new_page):
    play_by(new_page(viewport=PHONE, java_script_enabled=False), GAMES, [by_forms], 2)
