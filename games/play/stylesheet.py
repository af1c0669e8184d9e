"""The numbers of every table, as a stylesheet, since the content security policy forbids style attributes."""

from collections.abc import Iterable, Iterator
from functools import cache
from zlib import crc32

from games.engine import Rules
from games.engine.catalogue import every_rules
from games.engine.layout import Area

from .seating import HEIGHT, Needs, Screen, least_height, needs_of, plan_for, spread

_NARROW = "@container board (max-aspect-ratio: {})"
_HELD = ("@media (max-width: 599px)", '[data-reach="bottom"] ')
PICTURE = Screen(1.6)
# A later one overrides an earlier. A board that matches none is laid out as a picture is.
SCREENS = (
    ("@container board (min-aspect-ratio: 9/5)", ("", ""), Screen(2.05)),
    (_NARROW.format("13/10"), ("", ""), Screen(1.15)),
    (_NARROW.format("1"), ("", ""), Screen(0.88)),
    (_NARROW.format("17/25"), ("", ""), Screen(0.6, is_small=True)),
    (_NARROW.format("1"), _HELD, Screen(0.8, is_small=True, is_held=True)),
    (_NARROW.format("17/25"), _HELD, Screen(0.6, is_small=True, is_held=True)),
    (
        "@container board (min-aspect-ratio: 13/10) and (max-height: 440px)",
        ("", ""),
        Screen(1.9, is_small=True),
    ),
)
# A card that is narrower than so many pixels trades its pips for a bigger index.
LOOKS = ((68, "--full:none;--compact:inline;--band:.38"), (34, "--compact:none;--large:inline"))


def plan_class(needs: Needs) -> str:
    return f"plan-{crc32(repr(needs).encode()):x}"


def _properties(needs: Needs, screen: Screen) -> dict[str, object]:
    plan, is_upright = plan_for(needs, screen), screen.aspect < 1
    sides = {Area.HOLDING: plan.holding, Area.HOMES: plan.homes}
    side_rows = max(sum(side.rows * (side.scale > 1) for side in sides.values()), 1)
    marks = sum(side.rows for area, side in sides.items() if area in needs.marked)
    main_marks = plan.rows * (Area.COLUMNS in needs.marked) + needs.depth * (Area.PATTERN in needs.marked)
    is_turned = screen.is_held and needs.turns
    return {
        "grid": plan.grid,
        "across": plan.across,
        "per-row": plan.per_row,
        "rows": plan.rows,
        "steps": max(needs.depth - 1, 1) + (needs.grows and 2),
        "fixed": plan.stacked + plan.rows * (HEIGHT + 0.1) - 0.05,
        "kept": spread(needs, screen, plan.rows),
        "least": max(plan.flank, least_height(needs, screen)),
        "marks": max(marks, main_marks) if plan.flank else marks + main_marks,
        "side-rows": side_rows,
        "grows": int(needs.grows),
        "flanked": int(bool(plan.flank)),
        "upright": int(is_upright),
        "level": "end" if not plan.flank else "start" if needs.grows else "center",
        "usual": "rtl" if is_turned else "ltr",
        "mirrored": "ltr" if is_turned else "rtl",
        # The edge of the table that is away from the homes.
        "clear": "start" if plan.grid.find("main") < plan.grid.find("homes") and not plan.flank else "end",
        "homes-high": 0 if plan.flank else HEIGHT * plan.homes.rows * plan.homes.scale,
        **{
            f"{area}-{name.replace('_', '-')}": getattr(side, name)
            for area, side in sides.items()
            for name in ("per_row", "shares", "scale", "align")
            if side.rows
        },
    }


def _written(properties: dict[str, object]) -> str:
    values = {
        name: f"{value:.3g}" if isinstance(value, float) else value for name, value in properties.items()
    }
    return ";".join(f"--{name}:{value}" for name, value in values.items())


def _within(queries: tuple[str, ...], rules: str) -> str:
    for query in filter(None, queries):
        rules = f"{query}{{{rules}}}"
    return rules


def _plans(tables: Iterable[Needs], screen: Screen, setting: str = "") -> str:
    """The notice that follows a table needs its numbers too, to keep clear of its homes."""
    return "\n".join(
        f"{setting}.{name},{setting}.{name}~.notice{{{_written(_properties(needs, screen))}}}"
        for needs in tables
        for name in [plan_class(needs)]
    )


def _for_pictures(every: list[Rules]) -> Iterator[str]:
    yield _plans(dict.fromkeys(map(needs_of, every)), PICTURE)
    for number in range(max(len(rules.deck) for rules in every)):
        yield f".longest-{number}{{--longest:{number}}}.next-{number}{{--next:{number}}}"
    for axis in "xy":
        for number in sorted({getattr(spot, axis) for rules in every for spot in rules.layout.spots}):
            yield f".{axis}{number}{{--{axis}:{number}}}"


def _for_boards(every: list[Rules]) -> Iterator[str]:
    tables = dict.fromkeys(map(needs_of, every))
    for query, (media, setting), screen in SCREENS:
        yield _within((query, media), _plans(tables, screen, setting))
    for needs in tables:
        across = plan_for(needs, Screen(1.15)).across
        # The largest look needs more of a column, so it is only for patterns.
        for width, look in LOOKS[: 1 + needs.is_pattern]:
            rule = f".{plan_class(needs)}{{{look}}}"
            yield _within((f"@container board (max-width: {width * across:.0f}px)",), rule)


# Every page has the first. A page with a board to play or step through adds the second.
SHEETS = {"pictures": _for_pictures, "boards": _for_boards}


@cache
def stylesheet(name: str) -> str:
    return "\n".join(SHEETS[name](list(every_rules())))


@cache
def version(name: str) -> str:
    return f"{crc32(stylesheet(name).encode()):x}"
