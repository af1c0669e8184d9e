"""Hiding or deleting a player who has too many games for one request, and sweeping old notes."""

from huey import crontab

from games import leaderboard
from games.background import queues

from . import mail, personal_data, wrong_passwords

SECONDS_A_TASK = 20


@queues.chores.periodic_task(crontab())
def finish_long_changes() -> None:
    if not (personal_data.finish_erasing(SECONDS_A_TASK) and leaderboard.finish_pending(SECONDS_A_TASK)):
        finish_long_changes()


@queues.chores.periodic_task(crontab())
def forget_old_notes() -> None:
    wrong_passwords.forget_expired()
    mail.forget_old_counts()
