"""The only writer of wins and their summaries. `rankings` and `paging` read them."""

from .rebuilding import forget_player, merge_players, refresh_player, remove_entry
from .recording import record_win

__all__ = ["forget_player", "merge_players", "record_win", "refresh_player", "remove_entry"]
