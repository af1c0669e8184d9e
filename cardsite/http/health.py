"""`/healthz`: whether this node can serve."""

import sqlite3
from pathlib import Path

from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from cardsite.config.integrity import damage_in, damage_marker
from games.background import presence

from .faults import DAMAGED, cause_of

# Bytes. Reading every page of a larger database would hold up players.
QUICKLY_READ = 8 * 2**20


def _is_damaged() -> bool:
    if damage_marker().exists():
        return True
    path = Path(connection.settings_dict["NAME"])
    if connection.vendor != "sqlite" or not path.is_file():
        return False
    size = path.stat().st_size
    return not size or bool(damage_in(path, every_page=size <= QUICKLY_READ))


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        workers = len(presence.live_workers())
        database = "damaged" if _is_damaged() else "ok"
    except (Error, sqlite3.Error, OSError) as error:
        database = "damaged" if cause_of(error) == DAMAGED else "lost"
    if database != "ok":
        return JsonResponse({"database": database}, status=503)
    # Play goes on without a worker, so a load balancer must keep the node.
    return JsonResponse({"database": "ok", "worker": "ok" if workers else "missing"})
