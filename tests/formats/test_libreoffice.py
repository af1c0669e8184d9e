"""Files that a real LibreOffice has opened and saved again, with each separator."""

import shutil
import subprocess

import pytest

from games.engine import deal, rules_for
from games.formats import check_solution, decode, read_board, write_board, write_moves
from tests.positions import random_walk

from .layouts import LAYOUTS
from .samples import numbers
from .test_board_rows import in_rows
from .test_deck_damage import printed, right

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("soffice"), reason="It is not installed."),
]

DECKS = [numbers(1, 30), numbers(2), numbers(3, 40)]
FREECELL = rules_for("freecell")
WALK = list(random_walk(FREECELL, 5, 12))
POSITION, MOVES = WALK[-1][2], tuple(move for _, move, _ in WALK)
UTF_8, UTF_16, WINDOWS = 76, 65535, 1


def spoilt(split_at, separator):
    """The layouts that saving makes unclear, so that a deck may be withheld."""
    # Split at spaces, "Deck 1:" becomes a word and a time of day, and padding becomes empty cells.
    split = (
        {"headed decks", "a labelled deck a line", "a deck a line, lined up"} if " " in split_at else set()
    )
    return split | ({"a deck a column, no 0s", "named columns"} if separator == " " else set())


@pytest.mark.parametrize(
    ("separator", "encoding", "quote_all"),
    [
        (",", UTF_8, False),
        (";", WINDOWS, True),
        ("\t", UTF_16, False),
        (" ", UTF_8, True),
        ("|", UTF_8, False),
    ],
)
@pytest.mark.parametrize("split_at", [",;\t", ",;\t "], ids=["in cells", "split at spaces too"])
def test_a_file_saved_again_reads_the_same(tmp_path, split_at, separator, encoding, quote_all):
    texts = {f"decks{n}": layout([[*deck, 0] for deck in DECKS]) for n, layout in enumerate(LAYOUTS.values())}
    # Splitting at every space makes a column of each one that only pads.
    texts = {name: text for name, text in texts.items() if " " not in split_at or "   " not in text}
    texts |= {"board": write_board(POSITION), "rows": in_rows(POSITION, "commas")}
    texts["moves"] = write_moves(MOVES, deal(FREECELL, 5))
    for name, text in texts.items():
        (tmp_path / f"{name}.csv").write_text(text)
    opened = "/".join(str(ord(mark)) for mark in split_at)
    saved = f"{ord(separator)},34,{encoding},1,,0,{str(quote_all).lower()}"
    command = ["soffice", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
    command += [
        f"--infilter=CSV:{opened},34,{UTF_8}",
        "--convert-to",
        f"csv:Text - txt - csv (StarCalc):{saved}",
    ]
    subprocess.run(
        [*command, "--outdir", tmp_path / "saved", *tmp_path.glob("*.csv")], check=True, timeout=300
    )

    again = {name: decode((tmp_path / "saved" / f"{name}.csv").read_bytes()) for name in texts}
    assert check_solution(again.pop("moves"), deal(FREECELL, 5)).moves == MOVES
    assert read_board(again.pop("board"), FREECELL) == read_board(again.pop("rows"), FREECELL) == POSITION
    read = {name: printed(again[f"decks{n}"]) for n, name in enumerate(LAYOUTS) if f"decks{n}" in again}
    assert [name for name, decks in read.items() if not decks.items() <= right(DECKS).items()] == []
    assert {name for name, decks in read.items() if decks != right(DECKS)} <= spoilt(split_at, separator)
