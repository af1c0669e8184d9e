"""Games in which each card goes on a single pile, one rank higher or lower."""

from ..options import WRAP
from ..parts import NEIGHBOURS, NEVER, NOTHING, TOP, UP_OR_DOWN, Columns, Draw, Hole, Pattern, Waste
from ..parts.wins import AllHome, Cleared
from ..rules import Rules
from ..scoring import IN_A_ROW
from ..words import _, pgettext

_PEAKS = (3, 9, 15), (2, 4, 8, 10, 14, 16), tuple(range(1, 18, 2)), tuple(range(0, 19, 2))

TRIPEAKS = Rules(
    key="tripeaks",
    name=pgettext("game", "TriPeaks"),
    also_called=(pgettext("game", "Three Peaks"),),
    family=_("One higher or one lower"),
    tagline=_("One higher or one lower: clear three peaks in long runs."),
    groups=(Pattern(rows=_PEAKS, covered_down=True), Waste(takes=NEIGHBOURS)),
    stock=Draw(),
    win=Cleared(),
    scorings=(IN_A_ROW,),
)
GOLF = Rules(
    key="golf",
    name=pgettext("game", "Golf"),
    family=TRIPEAKS.family,
    tagline=_("Clear seven columns, one higher or one lower, before the stock runs out."),
    groups=(Columns(depths=(5,) * 7, builds=NEVER, gives=TOP, space=NOTHING), Waste(takes=UP_OR_DOWN)),
    stock=Draw(),
    win=Cleared(),
    options=(WRAP,),
)
BLACK_HOLE = GOLF.but(
    key="black-hole",
    name=pgettext("game", "Black Hole"),
    tagline=_("One unbroken run must swallow the whole deck."),
    groups=(Columns(depths=(3,) * 17, builds=NEVER, gives=TOP, space=NOTHING), Hole()),
    stock=None,
    win=AllHome(),
)
