"""The analysis board, as it works without JavaScript."""

import re
from html import unescape

import pytest
from django.test import Client
from django.utils.html import strip_tags

from games.coach import searches
from games.deals import daily, dealing
from games.engine import deal, legal_moves, play, rules_for
from games.engine.catalogue import GAMES
from games.engine.moves import shape
from games.formats import FormatError, write_board
from games.formats.notation import walk
from games.models import Assistance, Job
from games.solver import Result, Verdict, odds, solve
from games.views.coach.analysis import board, tree
from games.views.coach.analysis.tree import Tree
from tests.coach.games import LOSING_FREECELL
from tests.lines import WINS
from tests.markup import collapsed
from tests.seat import Seat

NUMBER, MOVES, LOST_AT = LOSING_FREECELL
FREECELL = rules_for("freecell")


class Page:
    def __init__(self, url, client=None, takes_help=True, **fields):
        self.client, self.path = client or Client(), url.partition("?")[0]
        if takes_help:
            self.read(self.client.post(url, fields | {"add": ""}, follow=True))
        else:
            self.read(self.client.get(url))

    def read(self, response):
        assert response.status_code == 200, response.text
        self.html, self.facts, self.node = (
            collapsed(response.text),
            response.context,
            response.context["node"],
        )
        return self

    def press(self, **fields):
        """A button of one of the page's forms."""
        send = self.client.get if self.facts["address"] else self.client.post
        return self.read(send(self.path, self.facts["state"] | fields))

    def play(self, text):
        for word in text.split():
            self.press(move=word)
        return self

    def answered(self, coach):
        coach.work()
        return self.press()

    @property
    def listed(self):
        """Each row of the list of moves."""
        rows = re.findall("<li>.*?</li>", self.html.partition('<nav class="line"')[2])
        return [unescape(strip_tags(row)).strip() for row in rows]

    @property
    def arrows(self):
        return {heading: strip_tags(label) for heading, label, _place in self.facts["arrows"]}

    @property
    def values(self):
        return {option.text: option.value for option in self.facts["options"]}


def at_deal(key="freecell", number=NUMBER, **fields):
    return Page(f"/analysis/{key}/number/{number}/", **fields)


def reviewed(seat, coach):
    url = seat.state["url"] + "review/"
    seat.client.post(url)
    coach.work()
    return Page(url, seat.client, takes_help=False)


def test_a_move_branches_off_and_the_link_opens_the_same_tree_for_another(db):
    page = at_deal(moves="1c 6b 2d").press(at=1).press(carry="9S 1 2 a").play("6b")
    assert page.listed == ["1 6♠→c", "2 Q♥→b", "2 9♠→a", "3 Q♥→b", "3 9♠→d"]
    visitor = Page(page.facts["link"], takes_help=False)
    assert (visitor.listed, visitor.node.depth, Assistance.objects.count()) == ([], 0, 1)
    assert "This link holds moves." in visitor.html
    visitor.read(visitor.client.post(visitor.path, visitor.facts["state"] | {"add": ""}, follow=True))
    assert (visitor.listed, visitor.node.position) == (page.listed, page.node.position)
    assert Assistance.objects.count() == 2


def test_a_move_that_is_there_is_followed_and_a_variation_can_be_deleted(db):
    page = at_deal(moves="1c 6b ~1 2a 6b ~0 2b").press(at=0).play("1c 2a")
    assert (page.node.number, page.facts["steps"]["up"]) == (3, 2)
    assert page.press(remove=1).facts["state"] == {"moves": "1c 6b ~0 2b", "at": "1"}


def test_a_refused_move_says_why_and_keeps_the_tree(db):
    page = at_deal(moves="1c", at=1).press(move="2c")
    assert (page.facts["board"].tone, page.facts["state"]["moves"]) == ("refusal", "1c")


def test_safe_cards_go_home_as_at_the_table(db):
    assert at_deal(number=1).play("6a 6b").node.position == Seat("/freecell/1/").play("6a 6b").game.position


@pytest.mark.parametrize(
    "fields", [{"moves": "1c ~9 2a"}, {"moves": "<b>"}, {"moves": "11"}, {"at": "x"}, {"carry": "x"}]
)
def test_a_damaged_link_is_refused(db, fields):
    page = at_deal()
    response = page.client.get(page.path, fields)
    assert (response.status_code, "<b>" in response.text) == (400, False)


def test_the_tree_has_limits(monkeypatch):
    monkeypatch.setattr(tree, "MOST_VARIATIONS", 1)
    Tree(deal(FREECELL, 1), "1a ~0 2a")
    with pytest.raises(FormatError, match="holds up to"):
        Tree(deal(FREECELL, 1), "1a ~0 2a ~0 3a")


def test_a_tree_too_long_for_an_address_is_posted(db, monkeypatch):
    monkeypatch.setattr(board, "LONGEST_QUERY", 12)
    page = at_deal(moves="1c 6b 2d").press(at=2).play("2a")
    assert (page.node.depth, len(page.listed), page.facts["link"]) == (3, 4, "")
    assert 'id="steps" method="post"' in page.html


@pytest.mark.slow
def test_every_game_can_be_played_on_the_board(db):
    client = Client()
    for key, rules in GAMES.items():
        page, opening = at_deal(key, 1, client=client), deal(rules, 1)
        assert set(page.values) == {str(move) for move in legal_moves(opening)}, key
        for move in legal_moves(opening)[-1:]:
            assert page.press(move=str(move)).node.path()[1].position == play(opening, move), key


def test_every_legal_move_gets_a_true_verdict_and_they_fill_in_one_by_one(coach):
    page = at_deal(moves=MOVES, at=LOST_AT - 1)
    coach.send_open()
    assert coach.step() == "brief_job"
    assert len(Job.objects.get(kind="analysis").answer["moves"]) == 1
    assert {value.kind for value in page.press(poll=1).values.values()} > {"unknown"}
    assert page.facts["wait"]
    position = page.answered(coach).node.position
    truth = {str(move): solve(play(position, move)).verdict for move in legal_moves(position)}
    kinds = {"wins": "winnable", "loses": "impossible"}
    assert {text: kinds[value.kind] for text, value in page.values.items()} == truth
    assert (page.listed[LOST_AT - 1], set(page.arrows)) == ("4 6♦→a?? ✕", {"Next", "Better"})
    assert not page.facts["wait"]


def test_a_loss_on_the_board_offers_a_win_of_the_length_that_was_promised(coach):
    page = at_deal(moves=MOVES, at=LOST_AT - 1).answered(coach)
    promised = min(value.length for value in page.values.values() if value.length)
    assert not page.facts["last_good"]
    assert "Show a winning line from move 4" in page.press(at=6).html
    end = page.press(add=page.facts["last_good"].number).node.end
    assert (end.position.is_won, end.depth) == (True, LOST_AT - 1 + promised)


def test_an_undecided_move_is_not_known_until_a_longer_look(coach, monkeypatch):
    page = at_deal(moves=MOVES, at=LOST_AT - 1)
    with monkeypatch.context() as patch:
        patch.setattr(searches, "solve", lambda *_, **__: Result(Verdict.UNKNOWN))
        assert {value.words for value in page.answered(coach).values.values()} == {"not known yet"}
    assert page.facts["may_look_longer"]
    assert {value.kind for value in page.press(longer=1).answered(coach).values.values()} == {"wins", "loses"}


def test_stepping_on_drops_the_last_question(coach):
    page = at_deal(moves=MOVES)
    for at in (1, 2, 3):
        page.press(at=at)
    assert [job.position for job in Job.objects.filter(kind="analysis")] == [page.node.position]


def test_with_hidden_cards_each_move_has_its_chance_unless_the_player_looks(coach):
    page, opening = at_deal("tripeaks", 2, moves="s").answered(coach), deal(rules_for("tripeaks"), 2)
    chances = {
        str(move): odds.chance_after(opening, [move], stock_seen=False) for move in legal_moves(opening)
    }
    assert {text: value.chance for text, value in page.values.items()} == chances
    assert "use only the cards seen" in page.html
    assert {value.kind for value in page.press(look=1).answered(coach).values.values()} <= {"wins", "loses"}
    assert "looking at the hidden cards" in page.press(at=0).html


def test_without_help_no_card_turns_up_and_no_question_is_asked(coach):
    url = "/analysis/klondike/number/3/"
    queries = ("", "?moves=sw&at=1", "?move=sw", "?add=par", "?moves=11")
    pages = [Page(url + query, takes_help=False) for query in queries]
    assert {page.node.position for page in pages} == {deal(rules_for("klondike"), 3)}
    assert pages[0].client.post(url, {"moves": "sw", "at": 1}, follow=True).context["node"].depth == 0
    assert (Assistance.objects.count(), Job.objects.count()) == (0, 0)


def test_lines_part_where_they_differ_in_more_than_a_free_cell(coach):
    page = at_deal(number=1).answered(coach)
    par = [node.text for node in page.node.onward()][1:]
    assert re.fullmatch(r"\da", par[0])
    page = at_deal(number=1, client=page.client, moves=f"{par[0][0]}d 1c").press(add="par")
    assert (page.node.depth, "The lines part here, at move 2." in page.html) == (1, True)
    own, other = page.node.children
    assert (own.text, other.end.position.is_won, other.end.depth) == ("1c", True, len(par))
    assert shape(other.position) == shape(
        walk(" ".join(par), page.facts["board"].tree.root.position)[1].after
    )
    assert f"Par: {len(par)} moves" in page.html


def test_a_replay_opens_on_the_board_and_is_compared_with_the_record(coach):
    line = WINS["freecell", 1]
    record = Seat("/freecell/1/").play(line).game
    seat = Seat("/freecell/1/").play("6a ab bc cd da " + line.partition(" ")[2])
    replay = seat.client.get(seat.game.win.get_absolute_url())
    fields = replay.context["analysed"]["fields"] | {"at": 3}
    seat.client.post("/analysis/freecell/number/1/", fields)
    assert not Assistance.objects.exists()
    page = at_deal(number=1, client=seat.client, **fields)
    assert (page.node.depth, page.node.end.depth) == (3, seat.game.moves)
    assert f"The record: {record.moves} moves" in page.press(add="record").html
    assert page.node.depth == 1


def test_a_review_opens_at_the_mistake_with_each_value_on_the_row_of_its_move(coach):
    page = reviewed(Seat(f"/freecell/{NUMBER}/").play(MOVES + " give-up"), coach)
    assert (page.node.depth, f"Move {LOST_AT}: mistake" in page.html) == (LOST_AT - 1, True)
    assert [row.endswith("✕") for row in page.listed] == [False] * 3 + [True] * 3
    assert [row for row in page.listed if "?" in row] == ["4 6♦→a?? ✕"]
    assert (page.arrows["Played"], page.arrows["Better"] != "6♦→a") == ("6♦→a", True)
    depths = [float(y) for y in re.findall(r" ([\d.]+)", page.facts["chart"].line)]
    assert max(depths[:LOST_AT]) <= 50 < 90 < min(depths[LOST_AT:])
    assert "Show a winning line from move 4" in page.html
    assert page.press(add=LOST_AT - 1).node.end.position.is_won
    again = page.client.post(page.path.replace("review", "again"), page.facts["state"]).url
    assert Seat(again, page.client).piles != Seat(f"/freecell/{NUMBER}/").piles
    assert dealing.custom(FREECELL, again.split("/")[3]).opening(FREECELL) == page.node.position


def test_merely_opening_the_review_of_a_loss_tells_nothing(coach):
    seat = Seat(f"/freecell/{NUMBER}/").play(MOVES + " give-up")
    page = Page(seat.state["url"] + "review/?at=3", seat.client, takes_help=False)
    assert ("Review this game" in page.html, "data-kind" in page.html) == (True, False)
    assert not Assistance.objects.exists()


def test_the_review_of_a_win_is_no_help_until_the_shorter_way_is_asked_for(coach):
    seat = Seat("/freecell/1/").play("6a ab bc cd da " + WINS["freecell", 1].partition(" ")[2])
    page = reviewed(seat, coach)
    assert ("See the shorter way" in page.html, page.values, Assistance.objects.count()) == (True, {}, 0)
    url = f"{page.path}{page.facts['review'].moments[0].turn.ply}/"
    assert page.read(seat.client.get(url, follow=True)).node.end.depth == seat.game.moves
    end = page.read(seat.client.post(url, follow=True)).node.end
    assert (end.position.is_won, end.depth < seat.game.moves, Assistance.objects.count()) == (True, True, 1)


def test_a_live_daily_is_reviewed_but_not_analysed(coach):
    fixed = daily.fix(daily.today(), FREECELL, dealing.numbered(FREECELL, NUMBER), checked=True)
    seat = Seat(fixed.deal.url()).play(MOVES + " give-up")
    page = reviewed(seat, coach)
    assert ("Better" in page.arrows, page.facts["link"], "winning line" in page.html) == (True, False, False)
    for fields in ({"add": "par"}, {"add": LOST_AT - 1}, {"move": "1a"}, {"moves": "~0 1a"}):
        assert (len(page.press(**fields).listed), page.values) == (6, {})
    assert seat.client.post(page.path, {"at": 0, "add": "par"}).status_code == 403
    assert seat.client.get(f"/analysis/freecell/number/{NUMBER}/").status_code == 403
    assert seat.client.post("/analysis/", {"board": write_board(deal(FREECELL, NUMBER))}).status_code == 403


def test_the_list_gives_no_longer_win_than_the_line_that_it_shows(coach):
    page = Page("/analysis/freecell/number/617/").answered(coach).press(at=0).answered(coach)
    for job in Job.objects.filter(kind="analysis"):
        job.answer["moves"] = {text: facts | {"length": 500} for text, facts in job.answer["moves"].items()}
        job.save()
    assert page.press().listed[0].split()[-1] == str(page.node.end.depth)
