"""Any game is drawn from its layout alone."""

import re
from pathlib import Path

import pytest

from games.engine import Kind, deal
from games.engine.catalogue import GAMES
from games.engine.parts import Cells, Columns, Draw, Foundations, Pattern, Reserve
from games.formats.typed import typed
from games.play import stylesheet
from games.play.seating import needs_of, plan_for
from games.play.table import board_view
from games.templatetags.cards import draw_board
from tests.positions import EVERY_RULES, random_walk, rules_id

ROOT = Path(__file__).parents[2]
UNDECLARED = (
    GAMES["forty-thieves"].but(key="long", depths=(3,) * 26),
    GAMES["klondike"].but(
        key="crowded", groups=(Columns(depths=(4,) * 5), Cells(), Reserve(reserve=9), Foundations())
    ),
    GAMES["pyramid"].but(key="tall", rows=tuple(tuple(range(20 - y, 21 + y, 2)) for y in range(9))),
    GAMES["tripeaks"].but(key="wide", rows=Pattern.grid(2, 20), stock=Draw(draw=3)),
)


def drawn(key, number=3):
    return draw_board(board_view(deal(GAMES[key], number), playable=True), GAMES[key])


def pile(html, name):
    return html.split(f'data-pile="{name}"')[1].split("data-pile=")[0]


def test_the_stylesheet_has_every_number_that_a_table_asks_for(monkeypatch):
    monkeypatch.setattr(stylesheet, "every_rules", lambda: [*EVERY_RULES, *UNDECLARED])
    known = set(re.findall(r"\.([a-z][\w-]+)", stylesheet.stylesheet.__wrapped__("pictures")))
    for rules in (*EVERY_RULES, *UNDECLARED):
        classes = " ".join(
            re.findall('class="([^"]*)"', draw_board(board_view(deal(rules, 1)), rules))
        ).split()
        numbered = {name for name in classes if re.search(r"^plan-|\d", name)}
        assert len(numbered) >= 3
        assert numbered <= known, rules


@pytest.mark.parametrize("rules", [*GAMES.values(), *UNDECLARED], ids=lambda rules: rules.key)
def test_each_plan_has_a_place_for_every_pile(rules):
    needs = needs_of(rules)
    for *_queries, screen in [*stylesheet.SCREENS, [stylesheet.PICTURE]]:
        plan = plan_for(needs, screen)
        assert plan.per_row * plan.rows >= needs.across
        for name in ("holding", "homes"):
            side, count = getattr(plan, name), getattr(needs, name)
            assert side.per_row * side.rows >= count
            assert (name in plan.grid) == bool(count)


def test_many_columns_wrap_and_ten_do_not():
    phone = stylesheet.SCREENS[-2][-1]
    rows = [plan_for(needs_of(GAMES[key]), phone).rows for key in ("spider", "bakers-dozen", "black-hole")]
    assert rows == [1, 2, 3]


def test_the_stylesheet_is_kept_only_under_its_own_version(client, db):
    address = re.search(r'href="(/tables.css[^"]*)"', client.get("/about/").text)[1].replace("&amp;", "&")
    assert "immutable" in client.get(address)["Cache-Control"]
    assert "immutable" not in client.get("/tables.css?v=0").get("Cache-Control", "")


def test_piles_show_what_they_want_and_how_they_are_known():
    assert 'class="wants">Next: 6<' in pile(drawn("calculation"), "h3")
    assert "Home of clubs: empty. Next: queen of clubs" in pile(drawn("canfield"), "hc")
    assert "Next: 9 of diamonds" in drawn("gaps")
    assert 'data-mark="c"' in pile(drawn("freecell"), "c")
    assert ">Redeal</span>" in pile(drawn("la-belle-lucie"), "s")
    # Three cards are one more deal, though not a whole row.
    assert 'data-count="1"' in pile(drawn("scorpion"), "s")


@pytest.mark.parametrize("rules", GAMES.values(), ids=rules_id)
def test_the_page_can_read_whatever_move_is_typed(rules):
    text = typed(rules)
    pattern = re.compile(text.pattern.replace("(?<", "(?P<"))
    for _before, move, _after in random_walk(rules, 2, 40):
        written = str(move).lower().replace("t", "10")
        assert written[0] in text.begins
        assert pattern.fullmatch(written) or move.source.kind is Kind.STOCK
    assert text.examples
    for example, _meaning in text.examples:
        assert pattern.fullmatch(example)


def test_no_script_or_style_of_the_table_names_a_kind_of_pile_or_a_game():
    names = "|".join([*(kind.value for kind in Kind), *GAMES])
    files = [
        *ROOT.glob("static/play/*"),
        *(ROOT / "static/common" / name for name in ("piles.css", "layouts.css")),
    ]
    patterns = {".js": f"[\"'.]({names})[\"']", ".css": rf"\.({names})\b"}
    assert [
        (file.name, found) for file in files if (found := re.findall(patterns[file.suffix], file.read_text()))
    ] == []
