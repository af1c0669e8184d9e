"""The only writer of games, what a player may see of one, and its moves in words."""

from .actions import (
    MOST_MOVES,
    Refused,
    begin,
    carry,
    finish,
    give_up,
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
from .carrying import Carried
from .clock import NO_SCRIPTS, come_back, leave
from .endings import game_begun, game_ended
from .statements import read_game
from .storage import Stale, hand_over, note_dead_end, release_from_race

__all__ = [
    "MOST_MOVES",
    "NO_SCRIPTS",
    "Carried",
    "Refused",
    "Stale",
    "begin",
    "carry",
    "come_back",
    "finish",
    "game_begun",
    "game_ended",
    "give_up",
    "hand_over",
    "leave",
    "move",
    "note_dead_end",
    "open_deal",
    "pause",
    "read_game",
    "redo",
    "release_from_race",
    "remove",
    "restart",
    "resume",
    "rewind",
    "undo",
]
