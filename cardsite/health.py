"""`/healthz`: whether this node can serve."""

from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from games.models import Game


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        Game.objects.exists()
    except Error:
        return JsonResponse({"database": "lost"}, status=503)
    return JsonResponse({"database": "ok"})
