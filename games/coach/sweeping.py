"""Deleting what has expired. Nothing here is a player's record: all of it can be worked out again."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db.models import Model, QuerySet
from django.utils import timezone

from games.models import Analysis, Job, Rating, Worker

UNANSWERED = timedelta(minutes=10)
ANSWERED = timedelta(days=7)
RATED = timedelta(days=90)
# One delete holds SQLite's only write lock, and moves wait for it.
BATCH = 500


def sweep() -> None:
    now = timezone.now()
    _delete(Job.objects.open().filter(made_at__lt=now - UNANSWERED))
    _delete(Job.objects.filter(kind=Job.Kind.DEAL, state=Job.State.DONE))
    _delete(Job.objects.filter(made_at__lt=now - ANSWERED))
    _delete(Analysis.objects.filter(made_at__lt=now - ANSWERED))
    _delete(Rating.objects.filter(made_at__lt=now - RATED, dealt_at__lt=now - RATED, is_fresh=False))
    _delete(Worker.objects.filter(seen_at__lt=now - UNANSWERED))
    _delete(Session.objects.filter(expire_date__lt=now))


def _delete(expired: QuerySet[Model]) -> None:
    while batch := list(expired.values_list("pk", flat=True)[:BATCH]):
        expired.filter(pk__in=batch).delete()
