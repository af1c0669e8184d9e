"""Which of a column's cards can be picked up together."""

from dataclasses import dataclass

from ..words import Message, _
from .fits import ANY, NEVER, SUIT, Fit

_BURIED = _("{card} is buried: the cards on it are not in order.")


@dataclass(frozen=True)
class Gives:
    sentence: Message
    together: Fit = ANY  # what two cards that move together must pass
    in_order: bool = True  # and they must lie as the column builds
    is_limited: bool = False  # to as many as single moves could carry
    refusal: Message = _BURIED

    def links(self, builds: Fit) -> Fit:
        return builds & self.together if self.in_order else self.together


TOP = Gives(
    _("Only the top card of a column moves."),
    together=NEVER,
    in_order=False,
    refusal=_("{card} is buried: only the top card of a column moves."),
)
ONE = Gives(_("One card moves at a time, from the top of a column."), is_limited=True)
RUN = Gives(
    _("Cards that lie in that order are a run. A run moves together, and so does any top part of it.")
)
RUN_IN_SUIT = Gives(
    _("Cards that lie in that order are a run. Any top part of it moves together, if all of one suit."),
    together=SUIT,
    refusal=_("{card} is buried: the cards on it are not in order in one suit."),
)
ANY_GROUP = Gives(
    _("Any face-up card can move, and takes along all the cards that lie on it, in order or not."),
    in_order=False,
)
