"""Yukon and its kin: any face-up card moves, with all that lies on it."""

from ..parts import ALTERNATE, ANY_GROUP, DOWN, KING, SUIT, UP_OR_DOWN, Columns, Draw, Foundations
from ..rules import Rules
from ..words import _, pgettext

_DEPTHS, _FACE_DOWN = (1, 6, 7, 8, 9, 10, 11), (0, 1, 2, 3, 4, 5, 6)

YUKON = Rules(
    key="yukon",
    name=pgettext("game", "Yukon"),
    family=_("Yukon and its kin"),
    tagline=_("No stock, and any face-up card moves with all that lies on it."),
    groups=(
        Columns(depths=_DEPTHS, face_down=_FACE_DOWN, builds=DOWN & ALTERNATE, gives=ANY_GROUP, space=KING),
        Foundations(back=True),
    ),
)
RUSSIAN = YUKON.but(
    key="russian",
    name=pgettext("game", "Russian"),
    also_called=(pgettext("game", "Russian Solitaire"),),
    tagline=_("Yukon by suit, and seldom won."),
    builds=DOWN & SUIT,
)
ALASKA = RUSSIAN.but(
    key="alaska",
    name=pgettext("game", "Alaska"),
    tagline=_("Yukon by suit, building up or down."),
    builds=UP_OR_DOWN & SUIT,
)
AUSTRALIAN_PATIENCE = RUSSIAN.but(
    key="australian-patience",
    name=pgettext("game", "Australian Patience"),
    tagline=_("Yukon's free moves, by suit, with one pass through a stock."),
    depths=(4,) * 7,
    face_down=(),
    back=False,
    stock=Draw(),
)
