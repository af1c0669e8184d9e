"""`/healthz`: whether this node can serve."""

from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from games.coach import status


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        workers = status.worker_count()
    except Error:
        return JsonResponse({"database": "lost"}, status=503)
    # Play goes on without a worker, so a load balancer must keep the node.
    return JsonResponse({"database": "ok", "worker": "ok" if workers else "missing"})
