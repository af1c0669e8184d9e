"""Klondike and its kin: a stock, and runs that move whole."""

from ..options import DRAW, PASSES
from ..parts import ALTERNATE, ANY_CARD, COLOUR, DOWN, KING, RUN, RUN_IN_SUIT, Columns, Foundations, Start
from ..parts.stocks import DealRows, Draw
from ..rules import Rules
from ..scoring import STANDARD, VEGAS
from ..words import _, pgettext

KLONDIKE = Rules(
    key="klondike",
    name=pgettext("game", "Klondike"),
    also_called=(pgettext("game", "Solitaire"), pgettext("game", "Patience")),
    family=_("Klondike and its kin"),
    tagline=_("The classic: turn the stock and uncover the hidden cards."),
    groups=(
        Columns(depths=(1, 2, 3, 4, 5, 6, 7), top_up=True, builds=DOWN & ALTERNATE, gives=RUN, space=KING),
        Foundations(back=True),
    ),
    stock=Draw(passes=None),
    options=(DRAW, PASSES),
    scorings=(STANDARD, VEGAS),
)
DOUBLE_KLONDIKE = KLONDIKE.but(
    key="double-klondike",
    name=pgettext("game", "Double Klondike"),
    also_called=(pgettext("game", "Double Solitaire"),),
    tagline=_("Klondike with two decks: longer, and kinder."),
    decks=2,
    depths=(1, 2, 3, 4, 5, 6, 7, 8, 9),
    options=(DRAW,),
)
WESTCLIFF = KLONDIKE.but(
    key="westcliff",
    name=pgettext("game", "Westcliff"),
    tagline=_("Ten short columns and one pass: an easy-going Klondike."),
    depths=(3,) * 10,
    space=ANY_CARD,
    back=False,
    passes=1,
)
WHITEHEAD = KLONDIKE.but(
    key="whitehead",
    name=pgettext("game", "Whitehead"),
    tagline=_("Klondike with open columns, built red on red and black on black."),
    top_up=False,
    builds=DOWN & COLOUR,
    gives=RUN_IN_SUIT,
    space=ANY_CARD,
    back=False,
    passes=1,
)
EASTHAVEN = KLONDIKE.but(
    key="easthaven",
    name=pgettext("game", "Easthaven"),
    tagline=_("Klondike's columns, with a stock that deals onto them."),
    depths=(3,) * 7,
    space=ANY_CARD,
    stock=DealRows(),
)
GYPSY = EASTHAVEN.but(
    key="gypsy",
    name=pgettext("game", "Gypsy"),
    tagline=_("Two decks, dealt row after row onto your work."),
    decks=2,
    depths=(3,) * 8,
)
AGNES_SOREL = EASTHAVEN.but(
    key="agnes-sorel",
    name=pgettext("game", "Agnes Sorel"),
    also_called=(pgettext("game", "Agnes"),),
    tagline=_("Build by colour, from a rank that the deal chooses."),
    depths=(1, 2, 3, 4, 5, 6, 7),
    top_up=False,
    builds=DOWN & COLOUR,
    back=False,
    start=Start.BASE_CARD,
)
