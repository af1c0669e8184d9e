import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.browser.tour import LEGS, games, translated
from tests.chromium import DESKTOP

SMALL_PHONE = {"width": 360, "height": 640}
# WCAG 2.2's rule on the size of targets is off by default. Cards are pictures, so their insides are skipped.
AUDIT = """async () => {
    const { violations } = await axe.run({ exclude: [".card svg"] }, {
        rules: { "target-size": { enabled: true } }, resultTypes: ["violations"], preload: false,
    });
    const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    return document.documentElement.scrollWidth > innerWidth ? [...faults, "scrolls sideways"] : faults;
}"""
# Words that are wider than their box, and so are broken or spill out. Japanese may break anywhere.
CRAMPED = r"""() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), faults = [];
    for (let text; (text = texts.nextNode()); ) {
        const box = text.parentElement, range = new Range();
        if (!text.data.trim() || !box.checkVisibility() || box.offsetWidth < 3) continue;
        if (box.closest("svg, pre, code, textarea, select, .masthead h1")) continue;
        if (box.clientWidth && box.scrollWidth > box.clientWidth + 1) faults.push(text.data.trim());
        for (const { 0: word, index } of text.data.matchAll(/[\p{sc=Latin}\p{sc=Cyrillic}]+/gu)) {
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) faults.push(word);
        }
    }
    return faults;
}"""


@pytest.fixture
def site(coached_site):
    return coached_site


@pytest.mark.slow
@pytest.mark.parametrize("leg", LEGS)
def test_axe_finds_nothing_in_either_theme_at_either_size(page, site, leg):
    faults = {}
    for stop in leg(page, site):
        page.wait_for_load_state()
        page.evaluate(AXE_SCRIPT)
        for size in (SMALL_PHONE, DESKTOP):
            page.set_viewport_size(size)
            for theme in ("light", "dark"):
                page.emulate_media(color_scheme=theme)
                if found := page.evaluate(AUDIT):
                    faults[stop, size["width"], theme] = found
    assert faults == {}


@pytest.mark.slow
@pytest.mark.parametrize("leg", LEGS)
def test_each_page_fits_a_small_phone_in_other_languages(page, site, leg):
    faults = {}
    for stop, code, twin in translated(page, leg(page, site), ("de", "ru", "ja"), SMALL_PHONE):
        assert twin.locator("html").get_attribute("lang") == code
        twin.evaluate(AXE_SCRIPT)
        faults[stop, code] = twin.evaluate(AUDIT) + twin.evaluate(CRAMPED)
    assert {key: found for key, found in faults.items() if found} == {}


@pytest.mark.slow
def test_axe_finds_nothing_at_any_games_table(new_page, site):
    page, faults = new_page(viewport=SMALL_PHONE), {}
    for key in games(page, site):
        page.evaluate(AXE_SCRIPT)
        faults[key] = page.evaluate(AUDIT)
    assert {key: found for key, found in faults.items() if found} == {}


@pytest.mark.slow
def test_the_audit_sees_a_fault(page):
    page.goto("/pairs/")
    page.evaluate(AXE_SCRIPT)
    page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert page.evaluate(AUDIT) == ["button-name: <button></button>"]


@pytest.mark.slow
def test_a_word_that_is_broken_or_spills_is_seen(page):
    page.goto("/pairs/")
    page.locator("main").evaluate("""(main) => {
        main.innerHTML = "<p>a Herausforderung</p><p>Neues Spiel</p>";
        main.firstChild.style.width = main.lastChild.style.width = "3em";
        main.lastChild.style.whiteSpace = "nowrap";
    }""")
    assert page.evaluate(CRAMPED) == ["Herausforderung", "Neues Spiel"]
