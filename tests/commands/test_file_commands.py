import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from cardsite.cli import main
from cardsite.commands import deal as deal_command
from games.engine import deal, rules_for
from games.engine.catalogue import GAMES
from games.engine.explaining import sentences, tips
from games.formats import read_board, read_decks, write_moves
from games.formats.text import MAX_BYTES
from tests.formats.samples import clean, numbers
from tests.positions import random_walk

CARDSITE = [sys.executable, "-m", "cardsite"]
SAMPLE = Path(__file__).parents[2] / "static" / "sample-decks.txt"
A, B = numbers(1), numbers(2)


def run(*arguments, given=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=given, catch_exceptions=False)


@pytest.mark.parametrize("name", ["faceups", "mark", "decks", "pairs", "rules", "deal", "verify"])
def test_help_has_an_example(name):
    assert f"  cardsite {name} " in run(name, "--help").stdout.partition("Example")[2]


def test_faceups_of_the_sample():
    result = run("faceups", SAMPLE)
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout_bytes.startswith(b"Game 1: 3 of diamonds, 5 of spades, 6 of clubs, 7 of spades, ")
    assert result.stdout_bytes.endswith(b"2 of clubs, 3 of clubs, 2 of spades, 9 of clubs\n")


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("as-printed", ["down the columns", "line 18", "line 25", "line 31"]),
        ("corrected", []),
        ("numbers-only", ["“16” repeats", "“17” repeats"]),
    ],
)
def test_faceups_of_the_contests_files(shared_data, name, said):
    path = shared_data / "decks" / f"contest-{name}.txt"
    result = run("faceups", path)
    assert (result.exit_code, result.stdout_bytes) == (0, path.with_suffix(".expected").read_bytes())
    assert all(words in line for words, line in zip(said, result.stderr.splitlines(), strict=True))


def test_a_deck_in_error_goes_to_stderr_alone():
    result = run("faceups", "-", given=clean(A, [*B[:30], 77], B).encode("utf-16"))
    assert result.exit_code == 1
    assert [line[:7] for line in result.stdout.splitlines()] == ["Game 1:", "Game 3:"]
    assert result.stderr == "Error: game 2, line 84: “77” is out of range. Cards are numbered 1 to 52.\n"


def test_faceups_in_the_second_numbering():
    assert (
        run("faceups", "--numbering", "cdhs", "-", given=clean(A)).stdout == read_decks(clean(A), "cdhs").text
    )


def test_faceups_streams_past_the_limit_on_size():
    result = run("faceups", "-", given=("#" * 1023 + "\n") * (MAX_BYTES >> 10) + clean(A))
    assert (result.exit_code, result.stdout) == (0, read_decks(clean(A)).text)


@pytest.mark.parametrize("command", [["faceups"], ["verify", "freecell", "1"]], ids=lambda words: words[0])
@pytest.mark.parametrize(
    ("name", "cause"),
    [("gone", "no such file"), ("", "it is a directory"), ("scan.png", "This is not plain text")],
)
def test_a_file_that_cannot_be_read(tmp_path, command, name, cause):
    (tmp_path / "scan.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    result = run(*command, tmp_path / name)
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"{tmp_path / name}: {cause}" in result.stderr


@pytest.mark.parametrize(
    "command",
    [["faceups", SAMPLE], ["pairs", "7S", "7D"], ["deal", "freecell", "1"]],
    ids=lambda words: words[0],
)
def test_a_closed_pipe_is_quiet(command):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as closed:
        assert subprocess.run([*CARDSITE, *command], stdout=closed, stderr=subprocess.PIPE).stderr == b""


def test_faceups_loads_nothing_heavy():
    timed = [sys.executable, "-X", "importtime", *CARDSITE[1:], "faceups", SAMPLE]
    report = subprocess.run(timed, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "games.formats" in loaded
    assert not loaded & {"django", "numba", "numpy", "rich"}


def test_pairs():
    expected = (
        "3 pairs\n7 of spades and 7 of diamonds\n7 of spades and 7 of clubs\n7 of diamonds and 7 of clubs\n"
    )
    assert run("pairs", "seven", "of", "spades,", "5H", "7♦", "seven of clubs", "kc").stdout == expected
    assert run("pairs", "-", given="7S 8S").stdout == "0 pairs\n"


def test_a_bad_hand_exits_1():
    result = run("pairs", "7S", "7s")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "The 7 of spades is in the hand twice." in result.stderr


def test_a_piped_deal_is_board_text():
    rules = rules_for("klondike", draw=3, passes=3)
    text = run("deal", "klondike", "#1,000", "--draw", 3, "--passes", 3).stdout
    assert read_board(text, rules) == deal(rules, 1000)


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["freecell", "-15"], 1, "“-15” is not one"),
        (["freecell", "0"], 1, "A deal number runs from 1"),
        (["chess", "1"], 2, "freecell"),
        (["freecell", "1", "--draw", "3"], 2, "FreeCell has no option “draw”"),
    ],
)
def test_a_bad_deal(arguments, status, cause):
    result = run("deal", *arguments)
    assert (result.exit_code, result.stdout) == (status, "")
    assert cause in result.stderr


def on_a_terminal(*arguments, **environment):
    screen, terminal = pytest.importorskip("pty").openpty()
    environment = {"TERM": "xterm", "PYTHONIOENCODING": "utf-8", **environment}
    with (
        subprocess.Popen([*CARDSITE, *arguments], stdout=terminal, env=environment),
        os.fdopen(screen, "rb") as shown,
    ):
        os.close(terminal)
        output = b""
        try:
            while chunk := shown.read1():
                output += chunk
        except OSError:  # how Linux ends a terminal
            pass
    return output.decode()


def test_a_deal_on_a_terminal_is_red_and_black_on_white():
    shown = on_a_terminal("deal", "freecell", "1")
    assert "\x1b[31;107m J♦ " in shown
    assert "\x1b[30;107m10♣ " in shown


def test_no_color_is_respected_and_hidden_cards_stay_hidden():
    shown = on_a_terminal("deal", "klondike", "1", NO_COLOR="1")
    assert "107m" not in shown
    assert (shown.count("##"), sum(map(shown.count, "♣♦♥♠"))) == (21, 7)


@pytest.mark.parametrize("game", GAMES)
def test_help_lists_the_game_and_a_terminal_shows_only_its_open_cards(game, capsys):
    assert game in "".join(run("deal", "--help").stdout.split())
    position = deal(rules_for(game), 1)
    deal_command.show(position, 1)
    shown = capsys.readouterr().out
    in_view = [card for pile in position.rules.piles for card in position.face_up(pile)]
    assert sorted(re.findall(r"\w+[♣♦♥♠]", shown)) == sorted(
        card.code[0].replace("T", "10") + card.suit.symbol for card in in_view
    )
    assert max(map(len, shown.splitlines())) <= 80


def test_games_lists_each_key_first_with_its_name_and_options():
    lines = run("games").stdout.splitlines()
    assert [line.split()[0] for line in lines] == list(GAMES)
    assert {"canfield Canfield --draw 3|1", "golf Golf --wrap"} < {" ".join(line.split()) for line in lines}


@pytest.mark.parametrize("game", GAMES)
def test_rules_prints_every_sentence_of_the_page(game):
    printed = run("rules", game).stdout
    assert all(str(words) in printed for words in (*sentences(GAMES[game]), *tips(GAMES[game])))


@pytest.mark.parametrize(
    ("arguments", "is_on"),
    [
        *[
            (each, True)
            for each in ("1 --wrap", "--wrap 1", "1 --wrap 1", "--wrap 1 1", "--wrap=1 1", "--wrap yes 1")
        ],
        *[(each, False) for each in ("1", "--wrap 0 1", "1 --wrap=0")],
    ],
)
def test_a_switch_may_stand_alone_or_take_a_value(monkeypatch, arguments, is_on):
    monkeypatch.setattr(deal_command, "write_board", lambda position: f"{position.rules!r}{position}")
    printed = run("deal", "golf", *arguments.split()).stdout
    assert printed == f"<golf wrap={is_on:d}>{deal(GAMES['golf'], 1)}"


def test_verify_as_json():
    result = run("verify", "freecell", 1, "-", "--json", given="1a 2a")
    outcome = json.loads(result.stdout)
    assert (result.exit_code, outcome["won"], outcome["dialect"], outcome["moves"]) == (
        1,
        False,
        "explicit",
        "1a",
    )
    assert outcome["bad_move"] == {
        "number": 2,
        "line": 1,
        "text": "2a",
        "reason": "Cell a already holds the 6 of spades.",
    }


def test_only_odds_takes_a_board_with_unknown_cards(tmp_path):
    board = re.sub("<..>", "??", run("deal", "tripeaks", 7).stdout)
    assert (
        run("odds", "tripeaks", "--board", "-", given=board).stdout == run("odds", "tripeaks", 7).stdout != ""
    )
    for command in (["solve", "tripeaks"], ["verify", "tripeaks", tmp_path / "moves"]):
        result = run(*command, "--board", "-", given=board)
        assert (result.exit_code, result.stdout, "Line 4: ?? stands for" in result.stderr) == (1, "", True)


@pytest.mark.parametrize("game", GAMES)
def test_verify_reads_the_board_that_deal_prints(tmp_path, game):
    start, (_, move, _) = deal(rules_for(game), 3), next(random_walk(rules_for(game), 3, 1))
    (tmp_path / "board").write_text(run("deal", game, 3).stdout)
    result = run("verify", game, "--board", tmp_path / "board", "-", given=write_moves([move], start))
    assert (result.exit_code, result.stderr) == (1, "")
    assert result.stdout.startswith("Does not win. Every move is legal")


@pytest.mark.parametrize("flags", [[], ["--json"]], ids=str)
def test_verify_reads_what_solve_prints(flags):
    result = run("verify", "freecell", 5, "-", given=run("solve", "freecell", 5, *flags).stdout)
    assert (result.exit_code, result.stderr) == (0, "")


def test_a_board_that_could_be_columns_or_rows_needs_the_flag(tmp_path):
    (tmp_path / "board").write_text("Foundations: H-J C-J D-Q S-Q\nKH QC KS\nKC QH\nKD")
    command, moves = ["verify", "freecell", "--board", tmp_path / "board", "-"], "3h 1h 1h 2h 2h 1h"
    won = "Wins in 6 moves. Read in the explicit dialect.\n"
    assert "--lines columns or --lines rows" in run(*command, given=moves).stderr
    assert run(*command, "--lines", "columns", given=moves).stdout == won
    assert run(*command, "--lines", "rows", given="3h 2h 2h 1h 1h 1h").stdout == won


@pytest.mark.parametrize("arguments", [[], [1], [1, "a", "--board", "b"], ["-", "--board", "-"]], ids=str)
def test_verify_needs_one_start_and_one_file_of_moves(arguments):
    assert run("verify", "freecell", *arguments).exit_code == 2


def test_a_seed_repeats_a_test_file():
    first, again, other = (run("decks", 5, "--seed", seed).stdout for seed in (1, 1, 2))
    assert first == again != other
    assert len(read_decks(first).decks) == 5


def test_mark_names_each_wrong_card_and_goes_on_past_a_missing_file(tmp_path):
    right = run("faceups", SAMPLE).stdout
    (tmp_path / "bob").write_text(right.replace("6 of clubs", "6 of spades"))
    assert run("mark", SAMPLE, "-", given=right).exit_code == 0
    result = run("mark", SAMPLE, tmp_path / "gone", tmp_path / "bob", "-", given=right)
    assert result.exit_code == 1
    assert "gone: no such file" in result.stdout
    assert result.stdout.endswith(
        "bob: FAIL, 1 of 2 right\n  Game 1: fail, wrong card\n"
        "    Card 3 is “6 of spades”, and should be 6 of clubs.\n  Game 2: pass\n"
        "standard input: pass, 2 of 2 right\n"
    )
    assert run("mark", SAMPLE, "-", "--csv", given=right).stdout.count('"pass"') == 2


def test_a_losing_solution_exits_1():
    result = run("verify", "freecell", 1, "-", "--cells", 1, given="1a 2b")
    assert result.exit_code == 1
    assert (
        "Move 2 (2b, line 1) is illegal. “2b” names a pile that this game of FreeCell lacks." in result.stdout
    )


def test_verify_refuses_a_file_over_the_limit():
    assert "limit of 5 MB" in run("verify", "freecell", 1, "-", given=" " * (2 * MAX_BYTES)).stderr


@pytest.mark.skipif(not shutil.which("fc-solve"), reason="fc-solve is not installed.")
@pytest.mark.parametrize("style", ["-m -snx", "-m", "-p -t -sam -snx", "-sam"])
@pytest.mark.parametrize(
    ("game", "theirs"),
    [
        ("freecell", "freecell"),
        ("bakers-game", "bakers_game"),
        ("eight-off", "eight_off --empty-stacks-filled-by any"),
        ("eight-off --kings-only", "eight_off"),
    ],
)
def test_fc_solve_reads_our_deals_and_we_read_its_solutions(game, theirs, style):
    board = run("deal", *game.split(), 2).stdout
    solver = ["fc-solve", "-g", *theirs.split(), "-l", "lg", *style.split()]
    solved = subprocess.run(solver, input=board, capture_output=True, text=True, check=True).stdout
    result = run("verify", *game.split(), 2, "-", given=solved)
    assert (result.exit_code, result.stdout[:8]) == (0, "Wins in ")


def test_a_table_that_reads_both_ways_needs_the_flag():
    text = "\n".join(" ".join(map(str, A[start : start + 13])) for start in range(0, 52, 13)) + " 0"
    asked = run("faceups", "-", given=text)
    assert (asked.exit_code, asked.stdout, "--lines across" in asked.stderr) == (1, "", True)
    assert run("faceups", "-", "--lines", "across", given=text).stdout == read_decks(clean(A)).text
    assert run("faceups", "-", "--lines", "down", given=text).stdout not in ("", read_decks(clean(A)).text)
