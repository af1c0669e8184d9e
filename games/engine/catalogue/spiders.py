"""Spider and its kin: a run from king to ace is built in the columns, and then leaves."""

from ..options import SUITS
from ..parts import ANY_CARD, ANY_GROUP, DOWN, KING, RUN_IN_SUIT, SUIT, Columns, DealRows, FinishedRuns
from ..rules import Rules
from ..scoring import PER_RUN
from ..words import _, pgettext

SPIDER = Rules(
    key="spider",
    name=pgettext("game", "Spider"),
    family=_("Spider and its kin"),
    tagline=_("Two decks. Gather eight runs from king to ace."),
    decks=2,
    suits=1,
    groups=(Columns(depths=(6, 6, 6, 6, 5, 5, 5, 5, 5, 5), top_up=True, gives=RUN_IN_SUIT), FinishedRuns()),
    stock=DealRows(no_spaces=True),
    options=(SUITS,),
    scorings=(PER_RUN,),
)
SPIDERETTE = SPIDER.but(
    key="spiderette",
    name=pgettext("game", "Spiderette"),
    tagline=_("Spider with one deck, on Klondike's table."),
    decks=1,
    suits=4,
    depths=(1, 2, 3, 4, 5, 6, 7),
    options=(SUITS,),
    scorings=(PER_RUN,),
)
SIMPLE_SIMON = SPIDERETTE.but(
    key="simple-simon",
    name=pgettext("game", "Simple Simon"),
    tagline=_("Spider with every card in view, and no stock."),
    depths=(8, 8, 8, 7, 6, 5, 4, 3, 2, 1),
    top_up=False,
    stock=None,
)
SCORPION = Rules(
    key="scorpion",
    name=pgettext("game", "Scorpion"),
    family=SPIDER.family,
    tagline=_("Move any card with all that lies on it, and sort four suits."),
    groups=(
        Columns(depths=(7,) * 7, face_down=(3, 3, 3, 3), builds=DOWN & SUIT, gives=ANY_GROUP, space=KING),
        FinishedRuns(),
    ),
    stock=DealRows(),
)
WASP = SCORPION.but(
    key="wasp",
    name=pgettext("game", "Wasp"),
    tagline=_("Scorpion with less sting: any card fills a space."),
    space=ANY_CARD,
)
