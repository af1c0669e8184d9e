"""The project as people install it: in a new environment, and run far from the checkout."""

import re
import subprocess
import sys

import pytest
from django.utils.translation import to_language

from games.formats import read_decks
from tests.hosting.manual import ROOT
from tests.hosting.remote import hint, seat_at
from tests.languages.catalogues import locales

pytestmark = pytest.mark.servers

# Aces to kings of one suit after another.
DECK = "".join(f"{card}\n" for card in [*range(1, 53), 0, -1])


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_serves_a_game_gives_a_hint_and_reads_a_deck_file(new_site, tmp_path, source):
    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    run(sys.executable, "-m", "venv", "environment")
    programs, requirement = tmp_path / "environment" / "bin", f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(programs / "pip", "wheel", "--no-deps", ROOT)
        [requirement] = tmp_path.glob("*.whl")
    run(programs / "pip", "install", requirement)

    site = new_site(worker=True, NUMBA_CACHE_DIR="", PYTHONPATH="")
    site.command, site.cwd = [programs / "cardsite"], tmp_path
    assert site.shell("import games; print(games.__file__)").startswith(str(tmp_path))
    seat = seat_at(site.start())
    for path in re.findall(r'"(/static/[^"#]+)', seat.html):
        assert seat.client.get(path).status_code == 200
    assert seat.play(hint(seat)).state["version"] == "1"

    compiled = tmp_path.glob("environment/**/games/locale/*/LC_MESSAGES/django.mo")
    assert sorted(each.parts[-3] for each in compiled) == locales()
    for locale in locales():
        seat.client.post("/language/", {"language": to_language(locale)})
        assert "Skip to the content" not in seat.client.get("/pairs/").text
    seat.client.post("/language/", {"language": "auto"})

    (tmp_path / "deck.txt").write_text(DECK)
    face_ups = site.run("faceups", "deck.txt").splitlines()[-1]
    assert face_ups == read_decks(DECK).text.splitlines()[-1]
    assert face_ups in seat.client.post("/decks/", {"text": DECK}).text

    site.environment["DATABASE_URL"] = "postgres://127.0.0.1:1/none"
    assert "pip install '.[postgres]'" in site.refusal("manage", "check")
