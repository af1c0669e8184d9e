"""The rules of every game, on immutable positions. Only the names in `__all__` are public."""

from .cards import Card, Suit
from .catalogue import rules_for
from .deals import BadDealNumber, deal, lay_out, shuffled
from .homing import autoplay
from .moves import legal_moves, play
from .options import BadOption
from .piles import HOME, TURN, Kind, Move, Pile
from .position import InvalidPosition, Position
from .refusals import IllegalMove
from .rules import Rules

__all__ = [
    "HOME",
    "TURN",
    "BadDealNumber",
    "BadOption",
    "Card",
    "IllegalMove",
    "InvalidPosition",
    "Kind",
    "Move",
    "Pile",
    "Position",
    "Rules",
    "Suit",
    "autoplay",
    "deal",
    "lay_out",
    "legal_moves",
    "play",
    "rules_for",
    "shuffled",
]
