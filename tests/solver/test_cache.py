"""The compiled code on disk. Small functions stand in for the searches, which take seconds to compile."""

import errno
import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from numba.core import config

from games.engine import rules_for
from games.solver import warm_up
from games.solver.search import caching
from games.solver.search.compiling import when_compiling
from games.solver.search.loop import Node
from games.solver.search.structs import allocate

SOURCE = """
from games.solver.search.compiling import entry

@entry
def answer(box):
    return box[0].spent + 7
"""
DAMAGE = {
    "emptied": lambda code: b"",
    "cut short": lambda code: code[: len(code) // 2],
    "zeroed": lambda code: bytes(len(code)),
    "one bit changed": lambda code: code[:999] + bytes([code[999] ^ 1]) + code[1000:],
}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(config, "CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def compiles(tmp_path, cache, monkeypatch):
    """Runs the function in a family's folder as a new process would, and says whether it was compiled."""

    def run(family="one"):
        (tmp_path / family).mkdir(parents=True, exist_ok=True)
        (tmp_path / family / "search.py").write_text(SOURCE)
        spec = importlib.util.spec_from_file_location(Path(family).name, tmp_path / family / "search.py")
        module, notices = importlib.util.module_from_spec(spec), []
        monkeypatch.setitem(sys.modules, spec.name, module)
        spec.loader.exec_module(module)
        with when_compiling(lambda: notices.append("compiling")):
            assert module.answer(allocate(Node)) == 7
        return bool(notices)

    return run


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_file_is_compiled_again_and_replaced(compiles, cache, damage):
    assert [compiles(), compiles()] == [True, False]
    (file,) = cache.glob("*.nbc")
    file.write_bytes(damage(file.read_bytes()))
    assert [compiles(), compiles()] == [True, False]


def test_a_change_compiles_its_own_family_and_a_shared_change_all(compiles, tmp_path, monkeypatch):
    monkeypatch.setattr(caching, "SHARED_FOLDER", tmp_path)
    assert [compiles("one"), compiles("two")] == [True, True]
    (tmp_path / "one" / "moves.py").write_text("WIDTH = 9")
    assert [compiles("one"), compiles("two")] == [True, False]
    (tmp_path / "loop.py").write_text("BUCKETS = 9")
    assert [compiles("one"), compiles("two")] == [True, True]


def test_two_copies_of_the_source_share_their_compiled_code(compiles):
    assert [compiles("here/one"), compiles("there/one")] == [True, False]


def test_a_full_disk_does_not_stop_the_search(compiles, cache, monkeypatch):
    def refuse(path, _):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", refuse)
    assert compiles()
    assert not [path for path in cache.rglob("*") if path.is_file()]


@pytest.mark.servers
def test_the_command_mends_a_damaged_cache(tmp_path, monkeypatch):
    warm_up(rules_for("klondike"))
    for file in Path(config.CACHE_DIR).glob("games.solver.klondike.*"):
        Path(shutil.copy(file, tmp_path)).write_bytes(DAMAGE["cut short"](file.read_bytes()))
    assert list(tmp_path.iterdir())
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    command = [sys.executable, "-m", "cardsite", "solve", "klondike", "2"]
    first, second = (subprocess.run(command, capture_output=True, text=True, check=True) for _ in range(2))
    assert first.stdout == second.stdout
    assert first.stdout.startswith("Deal 2: winnable")
    assert ["Compiling" in run.stderr for run in (first, second)] == [True, False]
