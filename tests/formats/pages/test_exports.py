import pytest
from django.test import Client

from games.deals import daily
from games.engine import deal, rules_for
from games.engine.catalogue import GAMES
from games.formats import check_solution, read_board, write_board
from games.models import Assistance, Game, Player, Win
from tests.lines import WINS
from tests.seat import Seat

from .reading import box, cause, found, hidden_fields, shown, upload

BAKERS = WINS["bakers-game", 2]


def sit(url, client=None):
    """A seat, and where its page's Export leads."""
    seat = Seat(url, client)
    return seat, found(r'href="(/export/[^"]*)"', seat.response)


def verdict(response):
    return found("data-verdict>(.*?)</p>", response)


def reasons():
    return list(Assistance.objects.values_list("reason", flat=True))


def test_an_open_board_is_exported_before_the_first_move_and_nothing_is_stored(client):
    _, export = sit("/freecell/617/?cells=2", client)
    text = write_board(deal(rules_for("freecell", cells=2), 617))
    download = client.get(export + "&download=board")
    assert shown(client.get(export), "board") == download.text == text
    assert download["Content-Disposition"] == 'attachment; filename="freecell-617-board.txt"'
    assert not Player.objects.exists()


def test_the_link_made_before_the_first_move_exports_the_game_once_it_is_won(client):
    seat, export = sit("/bakers-game/2/", client)
    seat.play(BAKERS)
    page = client.get(export)
    opening = read_board(shown(page, "deal"), seat.game.rules)
    assert check_solution(client.get(export + "&download=moves").text, opening).won
    assert (shown(Client().get(export), "moves"), reasons()) == (None, [])


@pytest.mark.parametrize("url", ["/klondike/3/?draw=3", "/forty-thieves/4/"])
def test_hidden_cards_are_exported_only_after_a_post_that_marks_the_player(client, url):
    seat, export = sit(url, client)
    seat.play("sw")
    page = client.get(export)
    assert "Once you export it" in page.text
    assert ("Talon" in page.text, shown(page, "moves"), reasons()) == (
        False,
        seat.game.move_text() + "\n",
        [],
    )
    assert [client.get(f"{export}&download={part}").status_code for part in ("board", "deal")] == [404, 404]

    page = client.post(export, {"reveal": ""}, follow=True)

    assert read_board(shown(page, "board"), seat.game.rules) == seat.game.position
    assert reasons() == ["export"]


def refusals(client, export):
    steps = export.partition("?")[0] + "steps/"
    return [
        client.get(export),
        client.get(export + "&download=moves"),
        client.post(export, {"reveal": ""}),
        client.post(export, {"text": "sw"}),
        client.post(steps, {"moves": "sw", "at": "1"}),
    ]


def test_a_paused_game_exports_nothing(client):
    seat, export = sit("/klondike/3/", client)
    seat.play("sw pause")
    assert {(each.status_code, "is paused" in each.text) for each in refusals(client, export)} == {
        (403, True)
    }
    assert reasons() == []


def test_a_live_daily_is_withheld_even_after_a_win(client):
    rules = GAMES["klondike"]
    seat, export = sit(daily.fix(daily.today(), rules, daily.candidate(rules), False).deal.url(), client)
    seat.play("sw")
    assert {(each.status_code, "daily deal" in each.text) for each in refusals(client, export)} == {
        (403, True)
    }
    Game.objects.update(status=Game.Status.WON)
    assert client.get(export).status_code == 403


def test_a_checked_solution_is_stepped_through_and_makes_the_next_win_assisted(client):
    seat, export = sit("/bakers-game/2/", client)
    assert "Once you check a solution" in client.get(export).text
    page = client.post(export, {"file": upload(BAKERS)})
    assert verdict(page).startswith("Wins in")

    steps = "/export/bakers-game/number/2/steps/"
    board = client.post(steps, hidden_fields(page), follow=True)
    assert board.request["PATH_INFO"] == "/analysis/bakers-game/number/2/"
    assert (verdict(page) in board.text, board.context["node"].end.position.is_won) == (True, True)
    seat.play(BAKERS)
    assert (reasons(), Win.objects.get().assisted) == (["solution"], True)


def test_a_losing_solution_names_its_first_bad_move_under_the_games_options(client):
    _, export = sit("/freecell/617/?cells=1", client)
    page = client.post(export, {"text": "2a\n2a"})
    assert "Move 2 (2a, line 2) is illegal" in verdict(page)
    assert box(page) == "2a\n2a"
    node = client.post("/export/freecell/number/617/steps/", hidden_fields(page), follow=True).context["node"]
    assert (node.end.depth, node.position.rules.setting("cells")) == (1, 1)


def test_the_viewer_numbers_a_bad_move_as_it_numbers_the_others(client):
    Seat("/freecell/1/", client).play("1a 2b")
    page = client.post("/export/freecell/number/1/", {"text": "4c 11", "start": "here"})
    steps = hidden_fields(page)
    assert "Move 2 (11, line 1) is illegal" in verdict(page)
    assert steps["moves"] == "1a 2b 4c"
    assert "After move 3, “11” on line 1 is illegal" in steps["verdict"]


def test_a_solution_can_start_from_the_board_as_it_is(client):
    seat, export = sit("/bakers-game/2/", client)
    first, rest = BAKERS.split()[:3], BAKERS.split()[3:]
    seat.play(" ".join(first))
    assert verdict(client.post(export, {"text": " ".join(rest)})).startswith("Does not win")
    page = client.post(export, {"text": " ".join(rest), "start": "here"})
    assert verdict(page).startswith("Wins in")
    board = client.post("/export/bakers-game/number/2/steps/", hidden_fields(page), follow=True)
    assert board.context["node"].position == seat.game.position


@pytest.mark.parametrize(
    ("text", "words"),
    [("3a 9?", "“9?” is not a move"), ("3a " * 10_001, "10,000 moves")],
    ids=["word", "long"],
)
def test_text_that_cannot_be_read_is_no_help(client, text, words):
    page = client.post("/export/freecell/number/1/", {"text": text})
    assert (page.status_code, box(page), reasons()) == (400, text, [])
    assert words in cause(page)


def test_stepping_without_the_check_is_still_help(client):
    steps = "/export/klondike/number/3/steps/"
    assert [client.post(steps, {"moves": text}).status_code for text in ("11", "sw " * 30_001)] == [400, 400]
    client.post(steps, {"moves": "sw", "at": "1"})
    assert reasons() == ["solution"]


def test_the_reference_solutions_win(client, shared_data):
    paths = sorted((shared_data / "solutions").glob("*.txt"))
    pages = [
        client.post(
            f"/export/freecell/number/{path.stem.split('-')[-1]}/", {"file": upload(path.read_bytes())}
        )
        for path in paths
    ]
    assert [verdict(page)[:4] for page in pages] == ["Wins"] * 5
