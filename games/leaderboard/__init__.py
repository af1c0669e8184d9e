"""The only writer of wins, streaks and their summaries. `rankings`, `progress` and `statistics` read them."""

from .progress import best_on_deal, is_going_in_order
from .rebuilding import finish_pending, forget_wins, merge_players, refresh_player, remove_entry
from .recording import record_ending, set_par, set_puzzle_rating

__all__ = [
    "best_on_deal",
    "finish_pending",
    "forget_wins",
    "is_going_in_order",
    "merge_players",
    "record_ending",
    "refresh_player",
    "remove_entry",
    "set_par",
    "set_puzzle_rating",
]
