import csv

import pytest

from games.formats import check_solution
from games.models import Assistance, Player

from .wins import MOVES, guest, words


def test_ones_own_win_opens_directly_and_marks_nobody(referee):
    ada = guest()
    address = referee.win(ada).get_absolute_url()
    assert f"0 of {MOVES}" in words(ada.client.get(address))
    assert ada.client.get(address + "moves/").headers["Content-Disposition"].startswith("attachment")
    ada.client.post(address)
    assert not Assistance.objects.exists()


@pytest.mark.parametrize("tail", ["", "?at=30", "moves/"])
def test_anothers_moves_are_not_given_to_a_get_which_offers_the_choice(referee, client, tail):
    response = client.get(referee.win().get_absolute_url() + tail, headers={"HX-Request": "true"})
    assert "Seeing these moves counts as help" in words(response)
    assert b"data-card" not in response.content
    assert "4a 6e" not in words(response)
    assert (Player.objects.count(), Assistance.objects.count()) == (1, 0)


@pytest.mark.parametrize("tail", ["", "moves/"])
def test_watching_or_downloading_marks_the_viewer_whose_next_win_is_assisted(referee, tail):
    address, viewer = referee.win().get_absolute_url(), guest()
    assert viewer.client.post(address + tail, follow=True).status_code == 200
    assert viewer.assistance.get().reason == "replay"
    assert f"5 of {MOVES}" in words(viewer.client.get(address, {"at": 5}))
    assert referee.win(viewer).assisted
    assert not referee.win(viewer, "bakers-game").assisted


def test_a_new_visitor_can_watch(referee, client):
    assert f"0 of {MOVES}" in words(client.post(referee.win().get_absolute_url(), follow=True))


@pytest.mark.parametrize("name", ["3a 32", "=1+1", 'x",=1;+2', "山田\n7b", "1"])
def test_the_download_is_a_winning_solution_and_keeps_the_name_as_text(referee, name):
    player = guest(name)
    win = referee.win(player, kings_only=True)
    text = player.client.get(win.get_absolute_url() + "moves/").content.decode()
    solution = check_solution(text, win.game.opening)
    assert (solution.won, solution.written) == (True, MOVES)
    assert text.startswith(f"# Eight Off 2 (kings only)\n# Won by {name[0]}")
    for separator in ",;\t":
        assert all(len(cells) == 1 for cells in csv.reader(text.splitlines(), delimiter=separator))
