"""Move text as the table's script reads it, so that a typed move can be shown before the server answers."""

from functools import cache
from typing import NamedTuple

from games.engine import HOME, TURN, Rules
from games.engine.layout import Area
from games.engine.text import move_text

_CARD = "(?:10|[2-9atjqk])[cdhs]"


class Typed(NamedTuple):
    # A whole move in lower case, as a JavaScript expression. It names a `source` pile or a `card`; then
    # perhaps a `target` pile or a `partner` card; then perhaps a `count` or a `row`.
    pattern: str
    begins: str  # the keys with which a move can begin
    example: str
    by_piles: bool


@cache
def typed(rules: Rules) -> Typed:
    spots, names = rules.layout.spots, rules.names
    turn = move_text(TURN, rules.empty)[0] * (TURN.source in rules.spot_of)
    if spots[-1].area is Area.PATTERN:
        pairs = rules.layout.pairs_go_to
        rest = rf"\+?(?<partner>{_CARD})" if pairs else "@(?<row>[0-9])"
        return Typed(
            f"(?<card>{_CARD})(?:{rest})?", f"123456789ajqk{turn}", "qh+as" if pairs else "7h", False
        )
    sources = [names[spot.pile] for spot in spots if spot.pile != HOME]
    # A pile that is kept for a suit needs no name, since the card says which is meant.
    targets = [names[spot.pile if spot.suit is None else HOME] for spot in spots]
    targets += [names[HOME]] * bool(rules.home)
    between = "-" * rules.numbers_piles
    pattern = (
        f"(?<source>{_any(sources)}){between}(?<target>{_any(targets)})(?:v(?<count>[1-9a-f][0-9a-f]?))?"
    )
    begins = "".join(sorted({names[pile][0] for pile in rules.sources}))
    last = spots[-1]
    target = last.plays_to or (HOME if rules.home and rules.home.is_target() else spots[-2].pile)
    return Typed(pattern, begins + turn, f"{names[last.pile]}{between}{names[target]}", True)


def _any(names: list[str]) -> str:
    return "|".join(sorted(dict.fromkeys(names), key=len, reverse=True))
