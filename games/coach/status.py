"""The coach's state, for `/healthz` and metrics."""

from django.db.models import Count

from games.background import presence
from games.models import Analysis, DealAnalysis, Job
from games.solver import Verdict


def worker_count() -> int:
    return len(presence.live_workers())


def queue_depth() -> int:
    """The jobs that are waiting or running."""
    return Job.objects.open().count()


def verdict_counts() -> dict[str, int]:
    """The results now kept, by verdict. The counts fall when old results are deleted."""
    counts = {verdict.value: 0 for verdict in Verdict}
    for model in (Analysis, DealAnalysis):
        for verdict, count in model.objects.values_list("verdict").annotate(Count("pk")):
            counts[verdict] += count
    return counts
