"""What the site stores."""

from .assistance import Assistance
from .coach import Analysis, Job, Rating, Worker
from .daily import Daily
from .deal import Deal
from .game import Game, Move
from .leaderboard import SolvedDeal, Tally, Win
from .player import Player

__all__ = [
    "Analysis",
    "Assistance",
    "Daily",
    "Deal",
    "Game",
    "Job",
    "Move",
    "Player",
    "Rating",
    "SolvedDeal",
    "Tally",
    "Win",
    "Worker",
]
