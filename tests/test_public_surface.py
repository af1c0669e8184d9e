"""A program written against any release keeps working."""

import json
from dataclasses import dataclass
from pathlib import Path

import pytest

from games.engine import Rules, deal, legal_moves, play, rules_for
from tests.surface import surface

RELEASES = sorted(Path(__file__).with_name("surfaces").glob("*.json"))


def losses(old, new, where=""):
    """What `old` has and `new` lacks. Parameters keep their order, and new ones have defaults."""
    if isinstance(old, dict):
        return [
            loss
            for key in old
            for loss in (losses(old[key], new[key], f"{where} {key}") if key in new else [f"{where} {key}"])
        ]
    if not isinstance(old, list):
        return [] if old == new else [where]
    if old and ":" in old[0]:
        by_place = [[each for each in listed if "KEYWORD_ONLY" not in each] for listed in (old, new)]
        added = [each for each in new if each not in old and "=" not in each]
        if added or by_place[1][: len(by_place[0])] != by_place[0]:
            return [where]
    return [f"{where} {each}" for each in old if each not in new]


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_all_that_a_release_offered_is_still_there(release):
    assert losses(json.loads(release.read_text()), surface()) == []


def test_a_loss_is_seen():
    old = {"f": ["a:POSITIONAL"], "g": ["a:POSITIONAL"], "tuple": "a b", "gone": 1}
    assert (
        len(losses(old, {"f": ["b:POSITIONAL"], "g": ["a:POSITIONAL", "b:POSITIONAL=1"], "tuple": "a b c"}))
        == 3
    )


def test_a_family_written_for_the_first_release_still_plays():
    @dataclass(frozen=True, kw_only=True)
    class Mine(Rules):
        def is_safe(self, position, source, card):
            return False

        def notes(self):
            return []

    position = deal(
        Mine(
            key="mine", name="Mine", tagline="", depths=(6,) * 8, build=rules_for("freecell").build, cells=6
        ),
        1,
    )
    assert play(position, legal_moves(position)[0]) != position
