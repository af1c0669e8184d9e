"""Games in which cards leave in pairs."""

from ..parts import SAME_RANK, THIRTEEN, Cleared, CloseUp, Draw, Pairs, Pattern
from ..rules import Rules
from ..words import _, pgettext

PYRAMID = Rules(
    key="pyramid",
    name=pgettext("game", "Pyramid"),
    family=_("Games of pairs"),
    tagline=_("Take away pairs that add up to 13."),
    groups=(
        Pattern(rows=tuple(tuple(range(6 - y, 7 + y, 2)) for y in range(7))),
        Pairs(pairs=THIRTEEN, kings_alone=True),
    ),
    stock=Draw(passes=3, top_plays=True),
    win=Cleared(),
    tips=(_("Remove kings at once, and prefer a pair that takes two cards from the pyramid."),),
)
MONTE_CARLO = Rules(
    key="monte-carlo",
    name=pgettext("game", "Monte Carlo"),
    also_called=(pgettext("game", "Weddings"),),
    family=PYRAMID.family,
    tagline=_("Pair cards that touch, then close the gaps."),
    groups=(Pattern(rows=Pattern.grid(5, 5)), Pairs(pairs=SAME_RANK, touching=True)),
    stock=CloseUp(),
    win=Cleared(stock_too=True),
)
