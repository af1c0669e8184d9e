"""The manual's own examples run, and print what it says that they print."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from games.engine import deal, rules_for
from games.formats import read_decks, write_moves
from games.solver import solve

ROOT = Path(__file__).parents[1]
PAGES = {
    page.name: page.read_text(encoding="utf-8") for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))
}
PYTHON = r"(?ms)^```python\n(.*?)^```"
SESSION = r"(?m)^    \$ (.*cardsite .*)\n((?:    (?!\$ ).*\n)*)"


def examples(pattern):
    found = [
        pytest.param(example, id=f"{name}-{number}")
        for name, text in sorted(PAGES.items())
        for number, example in enumerate(re.findall(pattern, text), 1)
    ]
    assert found
    return found


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The files that the examples name."""
    folder = tmp_path_factory.mktemp("manual")
    (folder / "static").mkdir()
    for name in ("decks.txt", "static/sample-decks.txt"):
        shutil.copy(ROOT / "static/sample-decks.txt", folder / name)
    answers = read_decks((folder / "decks.txt").read_text()).text
    (folder / "good.txt").write_text(answers)
    (folder / "bad.txt").write_text(answers.replace("Game 2: 2 of hearts", "Game 2: ace of clubs"))
    start = deal(rules_for("freecell"), 617)
    (folder / "solution.txt").write_text(write_moves(solve(start).moves, start))
    return folder


@pytest.mark.parametrize("code", examples(PYTHON))
def test_python(code, folder, monkeypatch, capsys):
    monkeypatch.chdir(folder)
    exec(code, {})
    assert bool(capsys.readouterr().out) == ("print(" in code)


@pytest.mark.parametrize("session", examples(SESSION))
def test_a_session_at_the_terminal(session, folder):
    """In what is shown, `...` stands for any text."""
    command, shown = session
    script = f'cardsite() {{ "{sys.executable}" -m cardsite "$@"; }}; {command}'
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8"}
    ran = subprocess.run(
        script, shell=True, cwd=folder, env=environment, capture_output=True, encoding="utf-8", check=False
    )
    expected = re.sub("(?m)^    ", "", shown)
    assert doctest.OutputChecker().check_output(expected, ran.stdout, doctest.ELLIPSIS), (
        ran.stdout + ran.stderr
    )


@pytest.mark.parametrize("package", ["games.engine", "games.formats", "games.solver"])
def test_a_package_exports_the_names_that_the_manual_shows(package):
    manual, exported = "\n".join(PAGES.values()), set(import_module(package).__all__)
    code = " ".join([*re.findall(PYTHON, manual), *re.findall("`([^`\n]+)`", manual)])
    imported = re.findall(rf"from {package} import (.*)", manual)
    assert set(re.findall(r"\w+", " ".join(imported))) <= exported <= set(re.findall(r"\w+", code))
