import pytest
from selenium.webdriver import ActionChains, Keys

from tests.browser.other_browsers import firefox, webkit
from tests.lines import WINS
from tests.server import wait_for

pytestmark = pytest.mark.slow


@pytest.fixture(params=[firefox, webkit])
def driver(request):
    with request.param() as driver:
        yield driver


def find(driver, css):
    return wait_for(lambda: driver.find_elements("css selector", css))[-1]


def text_of(driver, css):
    return driver.execute_script("return document.querySelector(arguments[0])?.textContent.trim() ?? ''", css)


def test_a_game_is_won_and_its_replay_stepped_through(driver, site):
    driver.set_window_size(1280, 900)
    driver.get(f"{site.url}/bakers-game/2/")
    find(driver, "main.scripted")
    wait_for(lambda: driver.execute_script("return document.getAnimations().length === 0"))
    dragged, clicked, *typed = WINS["bakers-game", 2].split()
    assert (dragged, clicked) == ("1h", "6a")
    card, home = find(driver, '[data-pile="1"] .card'), find(driver, '[data-pile="hs"]')
    ActionChains(driver).click_and_hold(card).move_by_offset(20, -20).move_to_element(
        home
    ).release().perform()
    find(driver, '.board[data-version="1"]')
    for css in ('[data-pile="6"] .card', '[data-pile="a"]'):
        ActionChains(driver).click(find(driver, css)).perform()
    find(driver, '.board[data-version="2"]')
    find(driver, '#typed [name="move"]').send_keys(" ".join(typed), Keys.ENTER)
    wait_for(lambda: text_of(driver, "#verdict") == "You won!")

    driver.get(find(driver, '.verdict a[href^="/replays/"]').get_attribute("href"))
    for step, reached in (("1", 1), ("1", 2), ("1", 3), ("-1", 2)):
        find(driver, f'[data-step="{step}"]').click()
        wait_for(lambda reached=reached: text_of(driver, "[data-moves]").startswith(f"{reached} of"))


def test_the_more_menu_is_no_taller_than_its_items(driver, site):
    driver.set_window_size(500, 900)
    driver.get(f"{site.url}/freecell/1/")
    find(driver, ".controls summary").click()
    items = [each.rect for each in driver.find_elements("css selector", "#more > *") if each.is_displayed()]
    assert 0 < find(driver, "#more").rect["height"] < sum(item["height"] for item in items) + 60
