"""Going through the deals in order, a challenge, and a race."""

import pytest
from playwright.sync_api import expect

from games.engine import deal, lay_out, rules_for
from games.formats.snapshot import unpack_cards
from tests.browser.table import TablePage, numbered, query
from tests.browser.typist import type_moves, win, winning_line
from tests.chromium import PHONE
from tests.lines import WINS
from tests.server import Site


@pytest.mark.slow
def test_deals_1_to_3_are_played_in_order(page):
    table = numbered(page, "freecell", 1)
    for number in (1, 2, 3):
        expect(page.get_by_role("heading", level=1)).to_contain_text(f"FreeCell #{number}")
        page.wait_for_selector("main.scripted")
        win(table, winning_line(deal(rules_for("freecell"), number)))
        expect(page.locator("[data-streak]")).to_contain_text(f"Your streak is {number}")
        expect(page.locator(".verdict .primary")).to_have_text(f"Next: #{number + 1}")
        page.locator(".verdict .primary").click()
    page.goto("/freecell/progress/")
    expect(page.locator("main")).to_contain_text("3 of the first 32,000")
    page.goto("/freecell/1/")
    expect(page.locator(".records")).to_contain_text("Your best here")


def test_a_challenge_is_sent_and_beaten(new_page):
    sender, friend = new_page(), new_page(viewport=PHONE)
    line = WINS["eight-off", 2].split()
    win(numbered(sender, "eight-off", 2), [*line[:2], "ak", "ka", *line[2:]])
    sender.get_by_role("link", name="Challenge a friend").click()
    friend.goto(sender.locator("#link").inner_text())
    expect(friend.get_by_role("heading", level=1)).to_contain_text("challenges you")
    assert friend.locator("[data-card]").count() == 0
    friend.get_by_role("button", name="Take the challenge").click()
    friend.wait_for_selector("main.scripted")
    expect(friend.locator("#rivals")).to_contain_text("To beat")
    table = TablePage(friend, None, deal(rules_for("eight-off"), 2))
    table.make(line[0])
    expect(friend.locator('[data-racer="own"] span')).not_to_have_text("0%")
    table.play_out(line[1:])
    expect(friend.locator(".verdict")).to_contain_text("You beat")
    friend.get_by_role("link", name="See the challenge").click()
    expect(friend.get_by_role("heading", name="You are ahead")).to_be_visible()
    expect(friend.get_by_role("heading", name="Send your answer")).to_be_visible()
    sender.reload()
    expect(sender.get_by_role("heading", name=" is ahead")).to_be_visible()
    expect(sender.get_by_role("button", name="Answer it")).to_be_visible()


@pytest.mark.slow
def test_three_race_across_two_nodes_through_a_reload_and_a_killed_node(new_page, coached_site):
    with Site(coached_site.data_dir, "--no-worker") as second:
        pages = host, guest, _ = [new_page(base_url=node.url) for node in (coached_site, second, second)]
        host.goto("/races/")
        host.get_by_role("button", name="Make a private link").click()
        room = host.locator("#link").inner_text().removeprefix(coached_site.url)
        for page in pages[1:]:
            page.goto(room)
            page.get_by_role("button", name="Join the race").dblclick()
            expect(page.get_by_role("heading", name="Invite")).to_be_visible()
        expect(host.get_by_role("heading", name="3 players")).to_be_visible()
        host.get_by_role("button", name="Start the race").click()
        for page in pages:
            page.wait_for_selector("main.scripted")

        sql = "SELECT cards FROM games_deal d JOIN games_room r ON r.deal_id = d.id WHERE r.key = ?"
        ((cards,),) = query(coached_site, sql, room.split("/")[2])
        opening = lay_out(rules_for("freecell"), unpack_cards(cards))
        line, table = winning_line(opening), TablePage(guest, None, opening)
        for move in line[:-1]:
            table.make(move, table.type)
            if sum(table.position.foundations) >= 4:
                break
        made = int(guest.locator(".board").get_attribute("data-version"))
        progress = guest.locator(".board").get_attribute("data-progress")
        expect(host.locator("#rivals")).to_contain_text(f"{progress}%")
        guest.reload()
        table.check()

        second.kill()
        type_moves(guest, line[made:])
        expect(guest.get_by_role("alert")).to_contain_text("not saved yet")
        second.start()
        expect(guest.get_by_role("heading", name="You won the deal!")).to_be_visible()
        guest.get_by_role("link", name="See the standings").click()
        for page in pages:
            expect(page.locator(".placings tbody tr")).to_have_count(3)
            expect(page.locator(".placings tbody tr").first).to_contain_text("Won in")
        expect(guest.locator(".racers li").first).to_contain_text("you 1 win")
        guest.get_by_role("button", name="Watch").click()
        guest.wait_for_url("**/replays/*/")
        host.get_by_role("button", name="Start a rematch").click()
        for page in pages:
            page.wait_for_selector("main.scripted")
