"""Which of a column's cards can be picked up together."""

from dataclasses import dataclass

from ..words import Message, _
from .fits import ANY, NEVER, SUIT, Fit


@dataclass(frozen=True)
class Gives:
    together: Fit  # what two cards that move together must pass
    in_order: bool  # and they must lie as the column builds
    refusal: Message
    sentence: Message
    is_limited: bool = False  # to as many as single moves could carry

    def links(self, builds: Fit) -> Fit:
        return builds & self.together if self.in_order else self.together


_BURIED = _("{card} is buried: the cards on it are not in order.")

TOP = Gives(
    NEVER,
    False,
    _("{card} is buried: only the top card of a column moves."),
    _("Only the top card of a column moves."),
)
ONE = Gives(
    ANY,
    True,
    _BURIED,
    _("One card moves at a time, from the top of a column."),
    is_limited=True,
)
RUN = Gives(
    ANY,
    True,
    _BURIED,
    _("Cards that lie in that order are a run. A run moves together, and so does any top part of it."),
)
RUN_IN_SUIT = Gives(
    SUIT,
    True,
    _("{card} is buried: the cards on it are not in order in one suit."),
    _("Cards that lie in that order are a run. Any top part of it moves together, if all of one suit."),
)
ANY_GROUP = Gives(
    ANY,
    False,
    _BURIED,
    _("Any face-up card can move, and takes along all the cards that lie on it, in order or not."),
)
