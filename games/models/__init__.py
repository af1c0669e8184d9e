"""What the site stores."""

from .assistance import Assistance
from .coach import Analysis, Job, Rating, Worker
from .daily import Daily
from .deal import Deal
from .game import Game, PlayedMove
from .leaderboard import Rebuild, SolvedCount, SolvedDeal, Standing, Win, WinStreak
from .player import Erasure, Player

__all__ = [
    "Analysis",
    "Assistance",
    "Daily",
    "Deal",
    "Erasure",
    "Game",
    "Job",
    "PlayedMove",
    "Player",
    "Rating",
    "Rebuild",
    "SolvedCount",
    "SolvedDeal",
    "Standing",
    "Win",
    "WinStreak",
    "Worker",
]
