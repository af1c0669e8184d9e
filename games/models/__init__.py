"""What the site stores."""

from .accounts import ConfirmedAddress, Invitation, Mail, SignIn
from .assistance import Assistance
from .coach import Analysis, DealAnalysis, Job, Worker
from .daily import Daily
from .deal import Deal
from .errand import Errand
from .game import Game, PlayedMove
from .leaderboard import Rebuild, SolvedCount, SolvedDeal, Standing, Win, WinStreak
from .player import Erasure, Player, StarredGame
from .puzzles import Puzzle, PuzzleTry
from .races import Challenge, Placing, Racer, Room
from .uploads import Upload

__all__ = [
    "Analysis",
    "Assistance",
    "Challenge",
    "ConfirmedAddress",
    "Daily",
    "Deal",
    "DealAnalysis",
    "Erasure",
    "Errand",
    "Game",
    "Invitation",
    "Job",
    "Mail",
    "Placing",
    "PlayedMove",
    "Player",
    "Puzzle",
    "PuzzleTry",
    "Racer",
    "Rebuild",
    "Room",
    "SignIn",
    "SolvedCount",
    "SolvedDeal",
    "Standing",
    "StarredGame",
    "Upload",
    "Win",
    "WinStreak",
    "Worker",
]
