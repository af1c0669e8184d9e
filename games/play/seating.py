"""Where a game's piles lie on screens of each shape: whichever arrangement gives the largest cards.

Lengths are in widths of a card. The styles in static/common/layouts.css turn a plan into pixels.
"""

from collections.abc import Iterator
from functools import cache
from math import ceil
from typing import NamedTuple

from games.engine import TURN, Rules
from games.engine.layout import Area, Spot

HEIGHT, ROW = 1.4, 1.6  # of a card; and with the space beneath it
AISLE = 0.35  # between two areas that lie side by side
FANNED = 0.9  # what a fanned pile adds to its width
LONGEST_ROW = 10  # of columns that never wrap
MOST_ROWS = 4


class Screen(NamedTuple):
    aspect: float  # of the room for the cards: width over height
    is_small: bool = False  # its cards have the big index, which needs more room in a column
    is_held: bool = False  # an upright phone, with the stock and the cells under the thumb


class Needs(NamedTuple):
    """All that a plan depends on, so games that are laid out alike share their plans."""

    holding: int  # piles, and any button between them
    homes: int
    across: int  # columns, or the width of a pattern
    depth: int  # the longest column of the deal, or the rows of a pattern
    is_pattern: bool
    overlaps: bool  # the rows of a pattern do
    grows: bool  # the columns do
    is_fanned: bool
    turns: bool  # there is a stock to press
    marked: tuple[Area, ...]  # these have numbers or letters above their piles


class Side(NamedTuple):
    """How the holding or the homes are laid out."""

    per_row: int = 1
    rows: int = 0
    shares: float = 1  # the width of all that lies in its row
    scale: float = 1  # of its cards, where there is room
    align: str = "center"


class Plan(NamedTuple):
    grid: str  # a CSS grid-template
    holding: Side
    homes: Side
    per_row: int  # of the columns
    rows: int
    across: float  # the whole table
    stacked: float  # the height of the sides that lie above or below the rest
    flank: float  # the height of those that lie beside it


@cache
def needs_of(rules: Rules) -> Needs:
    spots = rules.layout.spots
    holding, homes = ([spot for spot in spots if spot.area is area] for area in (Area.HOLDING, Area.HOMES))
    main = spots[len(holding) + len(homes) :]
    is_pattern = main[0].area is Area.PATTERN
    dealt = max(len(rules.sample_deal.cards(spot.pile)) for spot in main)
    return Needs(
        holding=len(holding) + sum(has_turn_button(rules, spot) for spot in holding),
        homes=len(homes),
        across=ceil(max(spot.x for spot in main) / 2) + 1 if is_pattern else len(main),
        depth=main[-1].y + 1 if is_pattern else dealt,
        is_pattern=is_pattern,
        overlaps=any(spot.covered_by for spot in main),
        grows=not rules.layout.one_tap,
        is_fanned=any(spot.is_fanned for spot in holding),
        turns=TURN.source in rules.spot_of,
        marked=tuple(area for area in Area if any(spot.mark and spot.area is area for spot in spots)),
    )


def has_turn_button(rules: Rules, spot: Spot) -> bool:
    """A click on a stock whose card plays picks that card, so turning needs a button of its own."""
    return spot.pile == TURN.source and spot.pile in rules.sources


def spread(needs: Needs, screen: Screen, rows: int) -> float:
    """The room that is kept in each row below its first card, so that most games end with no card resized."""
    band = 0.38 if screen.is_small else 0.27
    if needs.is_pattern:
        return (needs.depth - 1) * (0.58 if needs.overlaps else 1.48)
    if not needs.grows:
        return (needs.depth - 1) * (band + 0.03)
    return 3.1 if rows == 1 else (needs.depth + 1) * band


def least_height(needs: Needs, screen: Screen) -> float:
    """Of the table, which keeps the cards of a small game from growing huge."""
    return 5.7 if needs.grows and not screen.is_small else 4.6


def plan_for(needs: Needs, screen: Screen) -> Plan:
    def merit(plan: Plan) -> float:
        # On a low screen a long column soon has to be paid for.
        growth = 2.5 * (needs.grows and screen.is_small and screen.aspect > 1)
        main = plan.rows * (HEIGHT + 0.25 + spread(needs, screen, plan.rows)) + growth
        tall = max(plan.stacked + main, plan.flank)
        size = min(screen.aspect / plan.across / 1.08, 1 / tall, 1 / least_height(needs, screen))
        # What players know wins, unless the cards gain by a change.
        is_unusual = plan.flank and needs.holding and needs.homes and not screen.is_small
        is_unusual = is_unusual or (plan.stacked > ROW and not screen.is_small)
        return size * 0.9 ** (plan.rows - 1) * (0.85 if is_unusual else 0.97 if plan.flank else 1)

    most_rows = 1 if needs.is_pattern or needs.across <= LONGEST_ROW else MOST_ROWS
    return max((plan for rows in range(1, most_rows + 1) for plan in _plans(needs, screen, rows)), key=merit)


def _plans(needs: Needs, screen: Screen, rows: int) -> Iterator[Plan]:
    """The usual ones first, which win a tie."""
    per_row = ceil(needs.across / rows)
    if not (screen.is_held and needs.holding and needs.homes > 1):
        yield _in_one_row(needs, screen, per_row, rows)
    if screen.aspect < 1:
        yield _apart(needs, screen, per_row, rows)
    else:
        yield from (_flanked(needs, per_row, rows, high) for high in range(MOST_ROWS, 1, -1))


def _scale(screen: Screen, across: float, shares: float, largest: float) -> float:
    """On an upright screen a few piles beside many grow, to a `largest` share of its width."""
    return max(across * min(1 / (shares + 0.6), largest), 1) if screen.aspect < 1 else 1


def _stack(*rows: str) -> str:
    return " ".join(f'"{row}" {"minmax(0, 1fr)" if "main" in row else "auto"}' for row in rows)


def _in_one_row(needs: Needs, screen: Screen, per_row: int, rows: int) -> Plan:
    has_both = bool(needs.holding and needs.homes)
    shares = needs.holding + FANNED * needs.is_fanned + needs.homes + AISLE * has_both
    across = max(per_row, 0.95 * shares)
    scale = _scale(screen, across, shares, 0.135 if needs.homes > 1 else 0.18)
    holding = Side(
        needs.holding or 1, bool(needs.holding), shares or 1, scale, "start" if has_both else "center"
    )
    homes = Side(needs.homes or 1, bool(needs.homes), shares or 1, scale, "end" if has_both else "center")
    sides = "holding homes" if has_both else "holding holding" if needs.holding else "homes homes"
    order = ("main main", sides) if screen.is_held and needs.holding else (sides, "main main")
    return Plan(f"{_stack(*order)} / auto auto", holding, homes, per_row, rows, across, ROW * bool(shares), 0)


def _apart(needs: Needs, screen: Screen, per_row: int, rows: int) -> Plan:
    """The holding and the homes each have rows of their own, of smaller cards if need be."""

    def side(count: int, extra: float, largest: float) -> Side:
        lines = ceil(count / max(per_row, 8))
        shares = ceil(count / lines) + extra if count else 1
        return Side(int(shares - extra + 0.5) or 1, lines, shares, _scale(screen, per_row, shares, largest))

    holding, homes = side(needs.holding, FANNED * needs.is_fanned, 0.18), side(needs.homes, 0, 0.135)
    holding = holding._replace(align="start" if needs.turns and needs.holding > 1 else "center")
    across = max(per_row, 0.72 * holding.shares, 0.72 * homes.shares)
    order = ("homes", "main", "holding") if screen.is_held else ("homes", "holding", "main")
    grid = _stack(*(name for name in order if name == "main" or getattr(needs, name)))
    stacked = sum(ROW * each.rows * min(across / each.shares, 1) for each in (holding, homes))
    return Plan(f"{grid} / 100%", holding, homes, per_row, rows, across, stacked, 0)


def _flanked(needs: Needs, per_row: int, rows: int, high: int) -> Plan:
    """The holding and the homes stand at the two edges, at most `high` piles high."""

    def side(count: int) -> Side:
        wide = ceil(count / high) or 1
        return Side(wide, ceil(count / wide))

    holding, homes = side(needs.holding), side(needs.homes)
    names = [name for name in ("holding", "main", "homes") if name == "main" or getattr(needs, name)]
    widths = " ".join("minmax(0, 1fr)" if name == "main" else "auto" for name in names)
    across = per_row + sum(each.per_row + 1.4 * AISLE for each in (holding, homes) if each.rows)
    flank = max(1.5 * holding.rows + FANNED * needs.is_fanned, 1.5 * homes.rows)
    return Plan(f"{_stack(' '.join(names))} / {widths}", holding, homes, per_row, rows, across, 0, flank)
