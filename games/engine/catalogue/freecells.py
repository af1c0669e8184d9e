"""FreeCell and its kin: every card face up, and cells to hold them."""

from ..options import CELLS, KINGS_ONLY
from ..parts import ALTERNATE, DOWN, KING, RUN, SUIT, Cells, Columns, Foundations, Start
from ..rules import Rules
from ..words import _, pgettext

FREECELL = Rules(
    key="freecell",
    name=pgettext("game", "FreeCell"),
    family=_("Games with free cells"),
    tagline=_("Every card in view, and nearly every deal can be won."),
    groups=(Columns(depths=(7, 7, 7, 7, 6, 6, 6, 6), builds=DOWN & ALTERNATE), Cells(), Foundations()),
    options=(CELLS,),
)
BAKERS_GAME = FREECELL.but(
    key="bakers-game",
    name=pgettext("game", "Baker's Game"),
    tagline=_("FreeCell's sterner parent, where columns build by suit."),
    builds=DOWN & SUIT,
    options=(KINGS_ONLY,),
)
EIGHT_OFF = BAKERS_GAME.but(
    key="eight-off",
    name=pgettext("game", "Eight Off"),
    tagline=_("Build by suit, with eight cells to work in."),
    depths=(6,) * 8,
    cells=8,
    filled=4,
    options=(KINGS_ONLY,),
)
SEAHAVEN_TOWERS = BAKERS_GAME.but(
    key="seahaven-towers",
    name=pgettext("game", "Seahaven Towers"),
    also_called=(pgettext("game", "Towers"),),
    tagline=_("Ten columns by suit, and only kings fill a space."),
    depths=(5,) * 10,
    filled=2,
    space=KING,
)
PENGUIN = EIGHT_OFF.but(
    key="penguin",
    name=pgettext("game", "Penguin"),
    tagline=_("Seven cells, and the card that you need most is buried deepest."),
    depths=(7,) * 7,
    gives=RUN,
    space=KING,
    cells=7,
    filled=0,
    start=Start.FELLOWS,
)
