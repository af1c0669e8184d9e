"""What the site stores."""

from .assistance import Assistance
from .coach import Analysis, DealAnalysis, Job, Worker
from .daily import Daily
from .deal import Deal
from .errand import Errand
from .game import Game, PlayedMove
from .leaderboard import Rebuild, SolvedCount, SolvedDeal, Standing, Win, WinStreak
from .player import Erasure, Player
from .puzzles import Puzzle, PuzzleTry
from .races import Challenge, Placing, Racer, Room

__all__ = [
    "Analysis",
    "Assistance",
    "Challenge",
    "Daily",
    "Deal",
    "DealAnalysis",
    "Erasure",
    "Errand",
    "Game",
    "Job",
    "Placing",
    "PlayedMove",
    "Player",
    "Puzzle",
    "PuzzleTry",
    "Racer",
    "Rebuild",
    "Room",
    "SolvedCount",
    "SolvedDeal",
    "Standing",
    "Win",
    "WinStreak",
    "Worker",
]
