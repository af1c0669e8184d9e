"""The rules of every game, on immutable positions. Only the names in `__all__` are public."""

from .automatic import autoplay
from .cards import Card, Suit
from .catalogue import rules_for
from .deals import BadDealNumber, deal, lay_out, shuffled
from .moves import legal_moves, play
from .options import BadOption
from .piles import HOME, TURN, Kind, Move, Pile
from .refusals import IllegalMove
from .rules import Position, Rules
from .validation import InvalidPosition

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
