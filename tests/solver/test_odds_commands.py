"""`cardsite odds` and `cardsite selfplay`, as a user runs them."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from cardsite.cli import main
from games.engine import deal, rules_for
from games.engine.catalogue import GAMES
from games.formats import write_board
from games.formats.notation import walk
from games.solver.odds import choices
from tests.positions import arranged
from tests.solver.test_odds import reshuffled


def run(arguments, stdin=None):
    return CliRunner().invoke(main, arguments.split(), input=stdin)


def rows(arguments):
    return [json.loads(line) for line in run(f"{arguments} --json").stdout.splitlines()]


@pytest.mark.parametrize("game", ["freecell", "klondike", "spider", "gaps"])
def test_odds_lists_the_choices_as_text_and_as_json(game):
    position, listed = deal(rules_for(game), 3), rows(f"odds {game} 3")
    found, lines = choices(position, stock_seen=False), run(f"odds {game} 3").stdout.splitlines()
    assert found
    for row, line, choice in zip(listed, lines, found, strict=True):
        assert tuple(step.move for step in walk(row["moves"], position)) == choice.moves
        assert row["chance"] == pytest.approx(choice.chance, abs=0.001)
        assert line.endswith(f": {row['moves']}")


def test_odds_tells_a_move_in_words():
    lines = [line[6:] for line in run("odds klondike 5 --draw 3 --stock-seen").stdout.splitlines()]
    assert lines[0] == "Move the ace of hearts home: 1h"
    assert "Turn the stock 4 times, then move the ace of clubs home: sw sw sw sw wh" in lines


@pytest.mark.parametrize("game", [key for key, rules in GAMES.items() if rules.hides_cards])
def test_the_same_visible_cards_give_the_same_bytes(game):
    position = deal(rules_for(game), 3)
    board = write_board(reshuffled(position, False, 1))
    assert board != write_board(position)
    result = run(f"odds {game} --board - --json", stdin=board)
    assert (result.exit_code, result.stdout_bytes) == (0, run(f"odds {game} 3 --json").stdout_bytes)


def test_odds_says_when_it_has_no_move():
    won = write_board(arranged(rules_for("freecell"), home=(13,) * 4))
    assert run("odds freecell --board -", stdin=won).stdout == "The game is won.\n"
    assert run("odds freecell 11982").stdout == "No move was found that helps.\n"
    assert rows("odds freecell 11982") == []


@pytest.mark.parametrize("game", ["freecell", "klondike", "golf", "la-belle-lucie"])
def test_selfplay_writes_every_move(game):
    (row,) = rows(f"selfplay {game} 2")
    assert list(row) == ["deal", "won", "moves"]
    assert walk(row["moves"], deal(rules_for(game), row["deal"]))[-1].after.is_won is row["won"]


def test_selfplay_is_alike_from_any_number_of_processes_and_its_summary_counts_the_wins():
    alone = run("selfplay tripeaks 1-8 --jobs 1").stdout
    command = [sys.executable, "-m", "cardsite", "selfplay", "tripeaks", "1-8", "--jobs", "2"]
    assert subprocess.check_output(command, text=True) == alone
    wins = alone.count(": won in")
    assert 0 < wins == 8 - alone.count(": not won after")
    assert rows("selfplay tripeaks 1-8 --jobs 1 --summary") == [{"deals": 8, "won": wins}]
    summary = run("selfplay tripeaks 1-8 --jobs 1 --summary").stdout
    assert summary == f"Deals: 8 (1 to 8)\nWon: {wins} ({wins / 8:.1%})\n"


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("odds klondike", 2, "Give a deal number"),
        ("odds klondike 1 --board -", 2, "only one"),
        ("odds klondike 0", 1, "“0” is not one"),
        ("odds klondike --board no-such-file", 1, "Cannot read no-such-file"),
        ("selfplay klondike 9-2", 1, "write 2-9"),
        ("selfplay pyramid 1 --draw 3", 2, "no option"),
    ],
)
def test_bad_input_is_named(arguments, status, message):
    result = run(arguments)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


@pytest.mark.parametrize("command", ["solve", "odds", "selfplay"])
def test_help_names_every_game(command):
    assert ",".join(GAMES) in "".join(run(f"{command} --help").stdout.split())
