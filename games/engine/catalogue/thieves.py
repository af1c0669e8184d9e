"""Forty Thieves and its kin: two decks, open columns by suit, and a long stock."""

from ..parts import DOWN, RUN, SUIT, Columns, Draw, Foundations
from ..rules import Rules
from ..words import _, pgettext

FORTY_THIEVES = Rules(
    key="forty-thieves",
    name=pgettext("game", "Forty Thieves"),
    also_called=(pgettext("game", "Napoleon at St Helena"),),
    family=_("Forty Thieves and its kin"),
    tagline=_("Two decks, ten columns and a single pass. A win is earned."),
    decks=2,
    groups=(Columns(depths=(4,) * 10, builds=DOWN & SUIT), Foundations()),
    stock=Draw(),
)
FORTY_AND_EIGHT = FORTY_THIEVES.but(
    key="forty-and-eight",
    name=pgettext("game", "Forty and Eight"),
    tagline=_("Fewer columns than Forty Thieves, but a second pass."),
    depths=(4,) * 8,
    passes=2,
)
JOSEPHINE = FORTY_THIEVES.but(
    key="josephine",
    name=pgettext("game", "Josephine"),
    tagline=_("Forty Thieves, with runs that move whole."),
    gives=RUN,
)
