"""The stylesheet that is worked out from the games' layouts."""

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from games.play import stylesheet

YEAR = 365 * 24 * 3600


@require_safe
def tables(request: HttpRequest) -> HttpResponse:
    name = "boards" if request.GET.get("for") == "boards" else "pictures"
    response = HttpResponse(stylesheet.stylesheet(name), content_type="text/css")
    if request.GET.get("v") == stylesheet.version(name):
        patch_cache_control(response, public=True, max_age=YEAR, immutable=True)
    return response
