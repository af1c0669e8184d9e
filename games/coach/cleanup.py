"""Deleting what has expired. Nothing here is a player's record: all of it can be worked out again."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db.models import Model, QuerySet
from django.utils import timezone

from games.models import Analysis, DealAnalysis, Job, Worker
from games.solver import Verdict

UNANSWERED = timedelta(minutes=10)
ANSWERED = timedelta(days=7)
UNUSED = timedelta(days=90)
# One delete holds SQLite's only write lock, and moves wait for it.
BATCH = 500


def delete_expired() -> None:
    now = timezone.now()
    _delete(Job.objects.open().filter(made_at__lt=now - UNANSWERED))
    _delete(Job.objects.filter(kind=Job.Kind.DEAL, made_at__lt=now - UNANSWERED))
    _delete(Job.objects.filter(made_at__lt=now - ANSWERED).exclude(kind=Job.Kind.REVIEW))
    _delete(Job.objects.filter(made_at__lt=now - UNUSED))
    _delete(Analysis.objects.filter(made_at__lt=now - ANSWERED))
    unused = DealAnalysis.objects.filter(made_at__lt=now - UNUSED, dealt_at__lt=now - UNUSED, is_fresh=False)
    # A proof may have taken long, and maps of progress show it.
    _delete(unused.exclude(verdict=Verdict.IMPOSSIBLE))
    _delete(Worker.objects.filter(seen_at__lt=now - UNANSWERED))
    _delete(Session.objects.filter(expire_date__lt=now))


def _delete(expired: QuerySet[Model]) -> None:
    while batch := list(expired.values_list("pk", flat=True)[:BATCH]):
        expired.filter(pk__in=batch).delete()
