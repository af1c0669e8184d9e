"""What the site stores."""

from .assistance import Assistance
from .coach import Analysis, Job, Rating, Worker
from .daily import Daily
from .deal import Deal
from .game import Game, PlayedMove
from .leaderboard import SolvedCount, SolvedDeal, Win
from .player import Player

__all__ = [
    "Analysis",
    "Assistance",
    "Daily",
    "Deal",
    "Game",
    "Job",
    "PlayedMove",
    "Player",
    "Rating",
    "SolvedCount",
    "SolvedDeal",
    "Win",
    "Worker",
]
