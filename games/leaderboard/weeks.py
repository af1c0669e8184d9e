"""The leaderboard's weeks, which begin on Monday at midnight UTC."""

from datetime import datetime, timedelta

from django.utils import timezone

ALL_TIME = ""


def week_of(moment: datetime) -> str:
    """Such as 2027-W05."""
    return moment.strftime("%G-W%V")


def this_week() -> str:
    return week_of(timezone.now())


def start_of_week() -> datetime:
    now = timezone.now()
    return now.replace(hour=0, minute=0, second=0, microsecond=0) - timedelta(days=now.weekday())
