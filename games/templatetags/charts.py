"""A line chart's geometry, for a template to draw in SVG."""

from collections.abc import Sequence
from typing import NamedTuple

WIDTH, HEIGHT, MARGIN = 1000, 100, 4


class Chart(NamedTuple):
    line: str  # a path's `d`
    area: str


def chart_of(
    points: Sequence[tuple[float, float | None]], right: float, top: float | None, bottom: float = 0
) -> Chart:
    """The line ends where the values do. Without `top`, the highest value sets the scale."""
    known = [(x, y) for x, y in points if y is not None]
    if not known:
        return Chart("", "")
    span = ((max(y for _, y in known) if top is None else top) - bottom) or 1
    xs = [round(WIDTH * x / (right or 1)) for x, _ in known]
    ys = [round(HEIGHT - MARGIN - (HEIGHT - 2 * MARGIN) * (y - bottom) / span, 1) for _, y in known]
    line = "M" + "L".join(f"{x} {y}" for x, y in zip(xs, ys, strict=True))
    return Chart(line, f"{line}V{HEIGHT}H{xs[0]}z")
