"""Going on with the hiding or deleting of a player who has too many games for one request."""

from huey import crontab

from games import leaderboard
from games.background import queues

from . import personal_data

SECONDS_A_TASK = 20


@queues.chores.periodic_task(crontab())
def finish_long_changes() -> None:
    if not (personal_data.finish_erasing(SECONDS_A_TASK) and leaderboard.finish_pending(SECONDS_A_TASK)):
        finish_long_changes()
