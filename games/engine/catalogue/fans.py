"""Many short columns by suit, which are gathered and dealt again."""

from ..options import REDEALS
from ..parts import DOWN, NOTHING, SUIT, Columns, Foundations, GapRows, Pattern, RowsInOrder, Start
from ..parts.redeals import RedealGaps, RedealInOrder, RedealShuffled
from ..rules import Rules
from ..words import _, pgettext

LA_BELLE_LUCIE = Rules(
    key="la-belle-lucie",
    name=pgettext("game", "La Belle Lucie"),
    also_called=(pgettext("game", "The Fan"), pgettext("game", "Midnight Oil")),
    family=_("Games with redeals"),
    tagline=_("Eighteen fans, and two shuffles to free the rest."),
    groups=(Columns(depths=(3,) * 17 + (1,), builds=DOWN & SUIT, space=NOTHING), Foundations()),
    stock=RedealShuffled(depth=3),
)
CRUEL = LA_BELLE_LUCIE.but(
    key="cruel",
    name=pgettext("game", "Cruel"),
    tagline=_("Redeal as often as you like, but the cards keep their order."),
    depths=(4,) * 12,
    start=Start.ACES,
    stock=RedealInOrder(depth=4),
)
GAPS = Rules(
    key="gaps",
    name=pgettext("game", "Gaps"),
    also_called=(pgettext("game", "Montana"), pgettext("game", "Addiction")),
    family=LA_BELLE_LUCIE.family,
    tagline=_("Slide cards into four gaps until every row is in order."),
    groups=(GapRows(rows=Pattern.grid(4, 13)),),
    stock=RedealGaps(),
    win=RowsInOrder(),
    options=(REDEALS,),
)
