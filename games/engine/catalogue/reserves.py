"""Games with a reserve of cards that wait to be played."""

from ..options import DRAW
from ..parts import ALTERNATE, DOWN, RUN, Columns, Draw, Foundations, Reserve, Start
from ..rules import Rules
from ..words import _, pgettext

CANFIELD = Rules(
    key="canfield",
    name=pgettext("game", "Canfield"),
    also_called=(pgettext("game", "Demon"),),
    family=_("Games with a reserve"),
    tagline=_("Four columns, a reserve of thirteen, and a rank that the deal chooses."),
    groups=(
        Columns(depths=(1,) * 4, builds=DOWN & ALTERNATE, gives=RUN),
        Reserve(reserve=13, is_stacked=True, refills=True),
        Foundations(start=Start.BASE_CARD),
    ),
    stock=Draw(draw=3, passes=None),
    options=(DRAW,),
)
KING_ALBERT = Rules(
    key="king-albert",
    name=pgettext("game", "King Albert"),
    family=CANFIELD.family,
    tagline=_("Nine open columns, and seven cards held in reserve."),
    groups=(
        Columns(depths=(1, 2, 3, 4, 5, 6, 7, 8, 9), builds=DOWN & ALTERNATE),
        Reserve(reserve=7),
        Foundations(back=True),
    ),
)
FLOWER_GARDEN = KING_ALBERT.but(
    key="flower-garden",
    name=pgettext("game", "Flower Garden"),
    also_called=(pgettext("game", "The Bouquet"),),
    tagline=_("Six beds of cards, and a bouquet of sixteen to pick from."),
    depths=(6,) * 6,
    builds=DOWN,
    reserve=16,
)
