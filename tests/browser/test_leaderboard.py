"""From a win to the leaderboard, its replay and an account."""

from pathlib import Path

from playwright.sync_api import expect

from games.formats import check_solution
from tests.browser.table import numbered
from tests.leaderboard.wins import LINE, MOVES, RANKING

PASSWORD = "four aces and a king"


def test_a_guest_wins_appears_on_the_board_watches_the_replay_signs_up_and_keeps_the_win(page, new_page):
    # No other test wins under this option, so the ranking is this guest's alone.
    table = numbered(page, "eight-off", 2, kings_only=True)
    opening = table.position
    table.play_out(LINE.split())
    table.open_the_rest()
    name = page.locator(".verdict bdi").inner_text()

    page.goto("/leaderboard/")
    page.locator(".game-picker summary").click()
    page.get_by_role("link", name="Eight Off", exact=True).click()
    page.get_by_label("Empty columns take").select_option("Kings only")
    page.get_by_role("button", name="Show").click()
    page.get_by_role("link", name=f"{MOVES} moves {name}").click()

    counter = page.locator("[data-moves]")
    table.button("Next").click()
    expect(counter).to_have_text(f"1 of {MOVES}")
    page.get_by_role("slider").fill(str(MOVES - 2))
    expect(counter).to_have_text(f"{MOVES - 2} of {MOVES}")
    table.button("Play").click()
    expect(counter).to_have_text(f"{MOVES} of {MOVES}")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download moves").click()
    assert check_solution(Path(download.value.path()).read_text(), opening).won

    page.goto("/account/sign-up/")
    page.get_by_label("Name").fill("Ada of the board")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    page.wait_for_url(lambda url: "sign-up" not in url)
    page.goto(RANKING + "?kings-only=1")
    expect(page.locator("tbody tr")).to_have_count(1)
    expect(page.locator("tbody th")).to_contain_text("Ada of the board you")

    stranger = new_page(java_script_enabled=False)
    stranger.goto(page.url)
    stranger.get_by_role("link", name="Watch the win of Ada of the board").click()
    expect(stranger.get_by_text("Seeing these moves counts as help")).to_be_visible()
    stranger.get_by_role("button", name="Watch the replay").click()
    stranger.get_by_role("button", name="End").click()
    expect(stranger.locator("[data-moves]")).to_have_text(f"{MOVES} of {MOVES}")
