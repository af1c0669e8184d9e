"""The site's addresses and one more, the floor: the least that a view which saves anything could do.

Serve it with DJANGO_SETTINGS_MODULE=tests.benchmarks.floor_settings. GET /floor/ once for the cookies.
"""

import secrets

from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.urls import path

from cardsite import urls
from games import players
from games.models import Player


def floor(request):
    """A post reads the session and writes one row."""
    if request.method == "POST":
        Player.objects.filter(pk=request.session["row"]).update(name=secrets.token_hex(4))
        return HttpResponse("saved")
    request.session["row"] = players.stored(Player(guest_key=secrets.token_hex(32))).pk
    return HttpResponse(get_token(request))


urlpatterns = [path("floor/", floor), *urls.urlpatterns]
