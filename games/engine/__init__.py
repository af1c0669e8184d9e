"""The rules of every game, on immutable positions. The names in `__all__` are those that the manual shows."""
# ruff: noqa: F401
# mypy: implicit-reexport

from .automatic import autoplay
from .cards import Card, Suit
from .catalogue import rules_for
from .deals import deal, lay_out, shuffled
from .errors import BadDealNumber, BadOption, IllegalMove, InvalidPosition
from .moves import legal_moves, play
from .piles import HOME, TURN, Kind, Move, Pile
from .position import Position
from .rules import Rules

__all__ = ["IllegalMove", "InvalidPosition", "deal", "legal_moves", "play", "rules_for"]
