"""How the table feels on a slow phone: 150 ms added to each request, and the CPU slowed four times.

    python -m tests.benchmarks.feel

A paint is timed by the browser's Event Timing: from the input to the next frame on screen, in steps of 8 ms.
The floor is one plain box, dragged in the same way on an empty page.
"""

import statistics
import tempfile
from pathlib import Path

from tests.browser.table import numbered
from tests.chromium import DESKTOP, PHONE, launched, slow_down
from tests.lines import WINS
from tests.server import Site

GAMES, MOVES = (("freecell", 617), ("klondike", 3), ("forty-thieves", 4)), 40
PLAIN_BOX = """<div id="box" style="position: fixed; width: 50px; height: 70px; background: red"></div>
<script>
    const follow = (event, shift) => { box.style.translate = `${event.x + shift}px ${event.y + shift}px`; };
    onpointermove = (event) => event.buttons && follow(event, 0);
    onpointerup = (event) => follow(event, 20);
</script>"""
TIME_PAINTS = """() => {
    window.paints = [];
    new PerformanceObserver((list) => {
        paints.push(...list.getEntriesByName("pointerup").map(({ duration }) => duration));
    }).observe({ type: "event", durationThreshold: 16 });
}"""
# One move of the pointer in every frame, as a real screen delivers them.
DRAG_FRAMES = """async ([x, y]) => {
    const stamps = [];
    for (let frame = 0; frame < 180; frame += 1) {
        stamps.push(await new Promise(requestAnimationFrame));
        const [clientX, clientY] = [x + 140 * (1 - Math.cos(frame / 15)), y - 100 * Math.sin(frame / 15)];
        dispatchEvent(new PointerEvent("pointermove", { clientX, clientY, isPrimary: true, buttons: 1 }));
    }
    return 1000 * (stamps.length - 1) / (stamps.at(-1) - stamps[0]);
}"""
CARDS_AT_REST = "Promise.allSettled(document.getAnimations().map(({ finished }) => finished)).then(() => 0)"
TRANSFERRED = """() => ["navigation", "resource"]
    .flatMap((type) => performance.getEntriesByType(type)).map(({ transferSize }) => transferSize)"""


def drag(page, start, end):
    """At a person's pace."""
    page.mouse.move(*start)
    page.mouse.down()
    if end:
        page.mouse.move(*end, steps=3)
    page.wait_for_timeout(100)
    page.mouse.up()


def paints_of(page):
    # The browser reports none under 16 ms.
    return [*page.evaluate("paints"), *[16] * MOVES][:MOVES]


def floor(page):
    page.set_content(PLAIN_BOX)
    slow_down(page, cpu=4)
    page.evaluate(TIME_PAINTS)
    for step in range(MOVES):
        drag(page, (20 + 5 * step, 100), (250 - 5 * step, 400))
        page.wait_for_timeout(150)
    return paints_of(page)


def p95(times):
    return statistics.quantiles(times, n=20)[-1]


def measure(page, key, number):
    table = numbered(page, key, number)
    page.wait_for_load_state("networkidle")
    page.evaluate(CARDS_AT_REST)
    first_visit = page.evaluate(TRANSFERRED)
    slow_down(page, latency=150, cpu=4)
    page.evaluate(TIME_PAINTS)

    def gesture(move):
        page.evaluate(CARDS_AT_REST)
        start, end = table.points(move)
        drag(page, start, move.source.kind != "stock" and end)

    for text in WINS[key, number].split()[:MOVES]:
        table.make(text, gesture)
    table.check()
    paints = paints_of(page)
    reply = max(page.evaluate(TRANSFERRED)[len(first_visit) :])

    card = page.locator(".columns [data-to]").first
    card.hover()
    page.mouse.down()
    box = card.bounding_box()
    frames = page.evaluate(DRAG_FRAMES, [box["x"], box["y"]])
    assert page.locator(".dragged").count()
    return paints, frames, sum(first_visit), reply


def main():
    print("size       game           paint p50  paint p95  to the floor  drag fps  first visit         reply")
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(Path(folder), "--no-worker") as site,
        launched() as browser,
    ):
        for size, games in ((PHONE, GAMES), (DESKTOP, GAMES[:1])):
            with browser.new_context(viewport=size) as context:
                least = floor(context.new_page())
            screen, usual = f"{size['width']:>4}x{size['height']:<5}", statistics.median(least)
            print(f"{screen} {'floor':14} {usual:6.0f} ms {p95(least):7.0f} ms")
            for key, number in games:
                with browser.new_context(base_url=site.url, viewport=size) as context:
                    paints, frames, first_visit, reply = measure(context.new_page(), key, number)
                print(
                    f"{screen} {key:14} {statistics.median(paints):6.0f} ms "
                    f"{p95(paints):7.0f} ms {statistics.median(paints) / usual:7.1f}, "
                    f"{p95(paints) / p95(least):.1f} {frames:9.0f} "
                    f"{first_visit / 1000:9.0f} KB {reply / 1000:11.1f} KB"
                )


if __name__ == "__main__":
    main()
