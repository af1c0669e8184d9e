"""`cardsite solve`, as a user runs it."""

import json
import os
import pty
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from cardsite.cli import main
from cardsite.commands import solve_jobs
from games.engine import deal, rules_for
from games.formats import write_board
from games.formats.notation import walk
from games.solver.survey import survey

COMMAND = [sys.executable, "-m", "cardsite", "solve"]


def run(arguments, stdin=None):
    return CliRunner().invoke(main, ["solve", *arguments.split()], input=stdin)


def wins(moves, position):
    return walk(moves, position)[-1].after.is_won


@contextmanager
def started(arguments, **streams):
    """The real command, in a process group of its own, as a shell would start it."""
    survey(rules_for("freecell"), range(1, 2))
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
    with subprocess.Popen([*COMMAND, *arguments.split()], text=True, process_group=0, **streams) as child:
        try:
            yield child
        finally:
            with suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)


def test_one_deal():
    heading, _, moves = run("freecell 617").stdout.rpartition(": ")
    assert heading == f"Deal 617: winnable in {len(moves.split())} moves"
    assert wins(moves, deal(rules_for("freecell"), 617))


@pytest.mark.parametrize(
    ("arguments", "output"),
    [
        ("freecell 11,982", "Deal 11982: impossible"),
        ("freecell 11982 --budget 1000", "Deal 11982: unknown after 1,000 states"),
        ("freecell 11982 --json", '{"deal": 11982, "verdict": "impossible", "moves": ""}'),
        ("freecell 617 --cells 0", "Deal 617: impossible"),
    ],
)
def test_any_verdict_exits_0(arguments, output):
    result = run(arguments)
    assert (result.exit_code, result.stdout) == (0, output + "\n")


@pytest.mark.parametrize(
    ("text", "deals"),
    [
        ("1,5,9-12", [1, 5, 9, 10, 11, 12]),
        ("7,3", [7, 3]),
        ("100,200,", [100, 200]),
        ("5,100-101", [5, 100, 101]),
        ("999-1,000", [999, 1000]),
    ],
)
def test_a_list_is_solved_in_the_order_given(text, deals):
    result = run(f"freecell {text} --json --jobs 1")
    assert ([json.loads(line)["deal"] for line in result.stdout.splitlines()], result.stderr) == (deals, "")


def test_a_comma_that_could_be_read_both_ways_marks_thousands_and_says_so():
    result = run("freecell 100,200")
    assert result.stdout.startswith("Deal 100200: ")
    assert "end it with a comma: 100,200," in result.stderr


def test_the_summary_of_a_list_names_its_deals():
    assert run("freecell 1,11981-11983 --summary --jobs 1").stdout.startswith(
        "Deals: 4 (1, 11981 to 11983)\nWinnable: 3"
    )


def test_seconds_are_counted_for_each_deal_(monkeypatch):
    monkeypatch.setattr("games.solver.survey.thread_time", count().__next__)
    lines = run("freecell 11982,1,11982 --seconds 2.5 --jobs 1").stdout.splitlines()
    assert [line.split()[2] for line in lines] == ["unknown", "winnable", "unknown"]


def test_short_gives_fewer_moves():
    assert len(run("freecell 617 --short").stdout) < len(run("freecell 617").stdout)


def test_a_range_comes_in_order_and_alike_from_any_number_of_processes():
    with started("bakers-game 1-24 --json --jobs 3") as child:
        output, _ = child.communicate()
    assert output == run("bakers-game 1..24 --json --jobs 1").stdout
    rows = [json.loads(line) for line in output.splitlines()]
    assert [row["deal"] for row in rows] == list(range(1, 25))
    for row in rows:
        assert row["verdict"] == "impossible" or wins(
            row["moves"], deal(rules_for("bakers-game"), row["deal"])
        )


@pytest.mark.parametrize("check", ["", "--check"])
def test_summary(check):
    lines = run(f"freecell 11980-11989 --summary --jobs 1 {check}").stdout.splitlines()
    assert lines[:4] == ["Deals: 10 (11980 to 11989)", "Winnable: 9", "Impossible: 1", "Unknown: 0"]
    assert 70 < float(lines[4].removeprefix("Mean length: ").removesuffix(" moves")) < 110
    assert lines[5:] == ["Impossible deals: 11982"]


def test_only_check_replays_a_summarys_wins(monkeypatch):
    replayed = []
    monkeypatch.setattr("games.solver.solving.check_win", lambda position, _: replayed.append(position))
    run("freecell 1-5 --summary --jobs 1")
    assert not replayed
    run("freecell 1-5 --summary --jobs 1 --check")
    assert len(replayed) == 5


def test_summary_as_json_lists_the_unknown_deals():
    summary = json.loads(run("freecell 1-2 --summary --json --budget 1 --jobs 1").stdout)
    assert (summary["unknown"], summary["unknown_deals"], summary["mean_moves"]) == (2, [1, 2], None)


def test_a_board_from_standard_input_with_a_word_on_hidden_cards():
    position = deal(rules_for("klondike", draw=3), 2)
    result = run("klondike --draw 3 --board - --json", stdin=write_board(position))
    row = json.loads(result.stdout)
    assert row["deal"] is None
    assert wins(row["moves"], position)
    assert "sees the face-down cards" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("freecell --board -", 1, "jack of diamonds is missing"),
        ("freecell --board no-such-file", 1, "Cannot read no-such-file"),
        ("freecell 0", 1, "“0” is not one"),
        ("freecell 1-x", 1, "“x” is not one"),
        ("freecell 1-9999999999", 1, "8,589,934,591"),
        ("freecell 9-2", 1, "write 2-9"),
        ("freecell", 2, "Give a deal number"),
        ("freecell 1 --board -", 2, "only one"),
        ("freecell --board - --summary", 2, "does not go with --board"),
        ("freecell 1 --budget 0", 2, "--budget"),
        ("freecell 1 --seconds 0", 2, "--seconds"),
        ("freecell 1 --seconds nan", 2, "--seconds"),
        ("freecell 1,,3", 1, "“” is not one"),
        ("freecell 5,1,000", 1, "write 1000"),
        ("freecell 1 --jobs 0", 2, "--jobs"),
        ("freecell 1 --draw 3", 2, "no option"),
    ],
)
def test_bad_input_is_named(arguments, status, message):
    result = run(arguments, stdin=write_board(deal(rules_for("freecell"), 1)).replace("JD ", ""))
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


def test_ctrl_c_stops_an_endless_range_and_its_processes():
    with started("freecell 1-8589934591 --jobs 2") as child:
        assert child.stdout.readline().startswith("Deal 1: winnable")
        os.killpg(child.pid, signal.SIGINT)
        # The pipes close only when every process that holds them has ended.
        _, errors = child.communicate(timeout=30)
    assert (child.returncode, errors) == (130, "Stopped.\n")


def test_a_closed_pipe_ends_the_command_quietly():
    with started("freecell 1-8589934591 --jobs 2") as child:
        child.stdout.readline()
        child.stdout.close()
        assert child.stderr.read() == ""


def test_a_terminal_gets_a_progress_bar_and_ctrl_c_the_summary_so_far(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    ours, theirs = pty.openpty()
    with started("freecell 1-100000000 --summary --jobs 1", stderr=theirs) as child:
        os.close(theirs)
        shown = b""
        while b"000/100000000" not in shown:
            shown += os.read(ours, 4096)
        child.send_signal(signal.SIGINT)
        output, _ = child.communicate(timeout=30)
    os.close(ours)
    assert output.startswith("Deals: ")
    assert child.returncode == 130


def test_compiling_is_announced_once_and_works_with_nowhere_to_write(tmp_path):
    # A small function stands in for the searches, which take seconds to compile.
    (tmp_path / "file").touch()
    script = """
from cardsite.config.solver_cache import use_solver_cache
use_solver_cache()
from games.solver.search.compiling import entry, when_compiling
from games.solver.search.structs import allocate
from games.solver.search.loop import Node
with when_compiling(lambda: print("compiling")):
    print(entry(lambda box: box[0].spent + 7)(allocate(Node)))
"""
    environment = {**os.environ, "NUMBA_CACHE_DIR": "", "CARDSITE_DATA_DIR": str(tmp_path / "file" / "data")}
    output = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert output == "compiling\n7\n"


def test_windows_is_asked_for_no_more_processes_than_it_allows(monkeypatch):
    asked = []

    def pool(jobs, *_, **__):
        asked.append(jobs)
        return ThreadPoolExecutor(1)

    monkeypatch.setattr(solve_jobs, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(solve_jobs, "ProcessPoolExecutor", pool)
    assert "Winnable: 100" in run("freecell 1-100 --summary --jobs 100").stdout
    assert asked == [61]
