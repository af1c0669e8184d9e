"""Open games with no cells and no stock, built down in any suit."""

from ..parts import NOTHING, Columns, Foundations, Start
from ..rules import Rules
from ..words import _, pgettext

BELEAGUERED_CASTLE = Rules(
    key="beleaguered-castle",
    name=pgettext("game", "Beleaguered Castle"),
    family=_("Castles"),
    tagline=_("Every card in view and no cells: fight for an empty column."),
    groups=(Columns(depths=(6,) * 8), Foundations(start=Start.ACES)),
)
STREETS_AND_ALLEYS = BELEAGUERED_CASTLE.but(
    key="streets-and-alleys",
    name=pgettext("game", "Streets and Alleys"),
    tagline=_("Beleaguered Castle, with the aces buried too."),
    depths=(7, 7, 7, 7, 6, 6, 6, 6),
    start=Start.EMPTY,
)
BAKERS_DOZEN = STREETS_AND_ALLEYS.but(
    key="bakers-dozen",
    name=pgettext("game", "Baker's Dozen"),
    tagline=_("Thirteen short columns, and a space is never filled."),
    depths=(4,) * 13,
    kings_sink=True,
    space=NOTHING,
)
