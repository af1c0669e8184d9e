"""Games with no near kin."""

from ..parts import ANY, NEVER, TOP, AcesLeft, Columns, DealRows, Draw, Outranked, Steps
from ..rules import Rules
from ..words import _, pgettext

ACES_UP = Rules(
    key="aces-up",
    name=pgettext("game", "Aces Up"),
    also_called=(pgettext("game", "Idiot's Delight"),),
    tagline=_("Throw out the lower cards of each suit, until only the aces are left."),
    groups=(Columns(depths=(1,) * 4, builds=NEVER, gives=TOP), Outranked()),
    stock=DealRows(),
    win=AcesLeft(),
)
CALCULATION = Rules(
    key="calculation",
    name=pgettext("game", "Calculation"),
    also_called=(pgettext("game", "Broken Intervals"),),
    tagline=_("Count in ones, twos, threes and fours, and plan where each card waits."),
    groups=(Columns(depths=(0,) * 4, builds=ANY, gives=TOP, waste_only=True), Steps()),
    stock=Draw(waits=True),
)
