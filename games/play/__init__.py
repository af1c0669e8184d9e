"""The only writer of games, what a player may see of one, and its moves in words."""

from .actions import (
    MOST_MOVES,
    Refused,
    Stale,
    Step,
    begin,
    finish,
    give_up,
    hand_over,
    move,
    open_deal,
    pause,
    redo,
    remove,
    restart,
    resume,
    rewind,
    undo,
)
from .endings import game_ended

__all__ = [
    "MOST_MOVES",
    "Refused",
    "Stale",
    "Step",
    "begin",
    "finish",
    "game_ended",
    "give_up",
    "hand_over",
    "move",
    "open_deal",
    "pause",
    "redo",
    "remove",
    "restart",
    "resume",
    "rewind",
    "undo",
]
