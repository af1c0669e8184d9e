"""What the site stores."""

from .assistance import Assistance
from .daily import Daily
from .deal import Deal
from .game import Game, Move
from .leaderboard import SolvedDeal, Tally, Win
from .player import Player

__all__ = [
    "Assistance",
    "Daily",
    "Deal",
    "Game",
    "Move",
    "Player",
    "SolvedDeal",
    "Tally",
    "Win",
]
