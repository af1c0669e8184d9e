"""Locks and entries, for both recording a win and rebuilding the summaries.

A player's entries and standings change under a lock on the player, and a deal's summaries under a lock on the
deal. Players are locked before deals, each in the order of their ids, so that writers cannot deadlock.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from django.db.models import QuerySet

from games.models import Deal, Player, Win

ALL_GAMES = ""
# Well under the number of parameters that a query may have.
BATCH = 500


def batches(ids: Iterable[int]) -> Iterator[Sequence[int]]:
    ordered = sorted(set(ids))
    return (ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH))


def lock(model: type[Player | Deal], ids: Iterable[int]) -> None:
    """Until the transaction ends. SQLite has one writer at a time, and ignores this."""
    for batch in batches(ids):
        list(model.objects.filter(pk__in=batch).order_by("pk").select_for_update(no_key=True).values("pk"))


def is_hidden(player_id: int) -> bool:
    return Player.objects.filter(pk=player_id, hidden=True).exists()


def choose_entries(wins: QuerySet[Win], hidden: bool) -> None:
    """Flag which of one player's wins stand in the rankings. Give all or none of their wins of a deal."""
    flags = ("best_by_moves", "best_by_time", "daily_entry")
    facts = ("pk", "deal", "options", "assisted", "moves", "elapsed_ms", "timed", "daily", "game__attempt")
    rows = list(wins.order_by("pk").values(*facts, "timing", *flags))
    rankings = defaultdict(list)
    for row in [] if hidden else rows:
        rankings[row["deal"], row["options"], row["assisted"]].append(row)
    entries: dict[str, set[int]] = {flag: set() for flag in flags}
    for rivals in rankings.values():
        entries["best_by_moves"].add(min(rivals, key=lambda row: row["moves"])["pk"])
        if timed := [row for row in rivals if row["timed"]]:
            entries["best_by_time"].add(min(timed, key=lambda row: row["elapsed_ms"])["pk"])
        entries["daily_entry"].update(
            row["pk"]
            for row in rivals
            if row["daily"] and row["game__attempt"] == 1 and row["timing"] == Win.Timing.ON_THE_DAY
        )
    for flag, wanted in entries.items():
        standing = {row["pk"] for row in rows if row[flag]}
        for value, changed in ((False, standing - wanted), (True, wanted - standing)):
            for batch in batches(changed):
                Win.objects.filter(pk__in=batch).update(**{flag: value})
