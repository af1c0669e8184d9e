"""The rules of every game, on immutable positions. The names in `__all__` are those that the manual shows."""

from .automatic import autoplay as autoplay
from .cards import Card as Card
from .cards import Suit as Suit
from .catalogue import rules_for
from .deals import deal
from .deals import lay_out as lay_out
from .deals import shuffled as shuffled
from .errors import BadDealNumber as BadDealNumber
from .errors import BadOption as BadOption
from .errors import IllegalMove, InvalidPosition
from .moves import legal_moves, play
from .piles import HOME as HOME
from .piles import TURN as TURN
from .piles import Kind as Kind
from .piles import Move as Move
from .piles import Pile as Pile
from .position import Position as Position
from .rules import Rules as Rules

__all__ = ["IllegalMove", "InvalidPosition", "deal", "legal_moves", "play", "rules_for"]
