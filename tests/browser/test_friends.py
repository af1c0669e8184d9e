"""Going through the deals in order, a challenge, and a race."""

import pytest
from playwright.sync_api import expect

from games.engine import Kind, deal, lay_out, rules_for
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
        expect(page.locator(".records")).to_contain_text(f"{number} win")
        expect(page.locator(".verdict .primary")).to_have_text("Next deal")
        page.locator(".verdict .primary").click()
    page.goto("/freecell/progress/")
    expect(page.locator("main")).to_contain_text("3 of the first 32,000")
    page.goto("/freecell/1/")
    expect(page.locator(".records")).to_contain_text("Your best here")


@pytest.mark.slow
def test_a_challenge_is_sent_and_beaten(new_page):
    sender, friend = new_page(), new_page(viewport=PHONE)
    line = WINS["eight-off", 2].split()
    win(numbered(sender, "eight-off", 2), [*line[:2], "ak", "ka", *line[2:]])
    sender.get_by_text("More about this game").click()
    sender.get_by_role("link", name="Challenge a friend").click()
    friend.goto(sender.locator("#link").inner_text())
    expect(friend.get_by_role("heading", level=1)).to_contain_text("challenges you")
    assert friend.locator("[data-card]").count() == 0
    friend.get_by_role("button", name="Take the challenge").click()
    friend.wait_for_selector("main.scripted")
    expect(friend.locator("#rivals")).to_contain_text("Their best")
    table = TablePage(friend, None, deal(rules_for("eight-off"), 2))
    table.make(line[0])
    expect(friend.locator('[data-racer="own"] span')).not_to_have_text("0%")
    table.play_out(line[1:])
    expect(friend.locator(".verdict")).to_contain_text("You are ahead")
    expect(friend.locator("#rivals")).to_contain_text("You are ahead")
    friend.get_by_role("link", name="See the challenge").click()
    expect(friend.get_by_role("heading", name="You are ahead")).to_be_visible()
    expect(friend.get_by_role("heading", name="Send your answer")).to_be_visible()
    sender.reload()
    expect(sender.get_by_role("heading", name=" is ahead")).to_be_visible()
    expect(sender.get_by_role("button", name="Play again")).to_be_visible()


def opening_in(site, room):
    sql = "SELECT cards FROM games_deal d JOIN games_room r ON r.deal_id = d.id WHERE r.key = ?"
    ((cards,),) = query(site, sql, room.split("/")[-2])
    return lay_out(rules_for("freecell"), unpack_cards(cards))


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def at_table(*pages):
    for page in pages:
        expect(page.locator("[data-racer].own span")).to_have_text("0%")
        page.wait_for_selector("main.scripted")


@pytest.mark.slow
def test_a_second_finisher_a_late_joiner_one_who_gives_up_and_one_who_vanishes(new_page, coached_site):
    host, guest, late = (new_page(base_url=coached_site.url, viewport=PHONE) for _ in range(3))
    host.goto("/races/")
    press(host, "Make a private link")
    room = host.locator("#link").inner_text()
    guest.goto(room)
    press(guest, "Join the race")
    press(host, "Start the race")
    at_table(host, guest)
    late.goto(room)
    press(late, "Join the next race")
    expect(late.locator("main")).to_contain_text("You will be in the next race")

    line = winning_line(opening_in(coached_site, room))
    type_moves(guest, line[:1])
    type_moves(host, line)
    expect(host.get_by_role("heading", name="You won the race!")).to_be_visible()
    expect(guest.locator("#rivals li:not(.own) span")).to_contain_text(":")
    type_moves(guest, line[1:])
    expect(guest.get_by_role("heading", name="You finished 2nd")).to_be_visible()
    expect(host.get_by_text("The race is over.")).to_be_visible()
    expect(late.get_by_role("cell", name="Finished in")).to_have_count(2)

    host.reload()
    press(late, "Start a rematch")
    at_table(host, guest, late)
    late.close()
    line = winning_line(opening_in(coached_site, room))
    type_moves(guest, line[:1])
    expect(guest.locator(".board")).to_have_attribute("data-version", "1")
    press(guest, "More")
    press(guest, "Give up")
    press(guest, "Yes, give up")
    expect(host.locator("#rivals")).to_contain_text("Gave up")
    press(guest, "See the results", "link")
    type_moves(host, line)
    press(guest, "End the race")
    expect(guest.locator(".placings tbody td:nth-of-type(2)")).to_contain_text(
        ["Finished in", "Did not play", "Gave up"]
    )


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

        opening = opening_in(coached_site, room)
        line, table = winning_line(opening), TablePage(guest, None, opening)
        for move in line[:-1]:
            table.make(move, table.type)
            if sum(map(len, table.position.of(Kind.FOUNDATION))) >= 4:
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
        expect(guest.get_by_role("heading", name="You won the race!")).to_be_visible()
        press(guest, "See the results", "link")
        press(guest, "End the race")
        for page in pages:
            expect(page.locator(".placings tbody tr")).to_have_count(3)
            expect(page.locator(".placings tbody tr").first).to_contain_text("Finished in")
        expect(guest.locator(".racers li").first).to_contain_text("you 1 win")
        guest.get_by_role("button", name="Watch").click()
        guest.wait_for_url("**/replays/*/")
        host.get_by_role("button", name="Start a rematch").click()
        for page in pages:
            page.wait_for_selector("main.scripted")
