"""`/metrics`, for Prometheus. Loaded only when CARDSITE_METRICS is set."""

import os
import time
from collections.abc import Callable
from contextlib import suppress

from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector

from games.background import presence
from games.models import Analysis, DealAnalysis, Job
from games.solver import Verdict

TABLE_ROUTES = ("game", "deal-number", "deal-shuffle", "deal-custom")

OWN = CollectorRegistry()
MOVE_SECONDS = Histogram(
    "cardsite_move_seconds",
    "Time spent answering a move or a control of the table.",
    buckets=(0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 5),
    registry=OWN,
)
REPLIES = Counter("cardsite_replies", "Replies sent, by status.", ["status"], registry=OWN)


class CoachFigures:
    """Read from the database, so every node gives the same."""

    def collect(self) -> list[GaugeMetricFamily]:
        verdicts = GaugeMetricFamily("cardsite_verdicts", "Solver results now kept.", labels=["verdict"])
        for verdict in Verdict:
            counts = (model.objects.filter(verdict=verdict).count() for model in (Analysis, DealAnalysis))
            verdicts.add_metric([verdict.value], sum(counts))
        questions = Job.objects.open().exclude(kind="supply").count()
        return [
            GaugeMetricFamily("cardsite_queue_depth", "Questions waiting or running.", questions),
            GaugeMetricFamily("cardsite_workers", "Live workers.", len(presence.live_workers())),
            verdicts,
        ]


class MetricsMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        start = time.perf_counter()
        response = self.get_response(request)
        match = request.resolver_match
        if request.method == "POST" and match and match.view_name in TABLE_ROUTES:
            MOVE_SECONDS.observe(time.perf_counter() - start)
        REPLIES.labels(response.status_code).inc()
        return response


def metrics(request: HttpRequest) -> HttpResponse:
    # Prometheus asks each node directly. The public comes through the proxy.
    if "HTTP_X_FORWARDED_FOR" in request.META:
        raise Http404
    node = OWN
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(node := CollectorRegistry())  # type: ignore[no-untyped-call]
    text = generate_latest(node)
    # The node's own figures matter most when the database is lost.
    with suppress(Error):
        text += generate_latest(CoachFigures())
    return HttpResponse(text, content_type=CONTENT_TYPE_LATEST)
