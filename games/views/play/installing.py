"""What lets the site be installed on a home screen, and say that it is offline."""

from hashlib import sha256

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

ICON_SIZES = (192, 512)


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
        for size in ICON_SIZES
    ]
    fields = {"name": settings.SITE_NAME, "start_url": "/", "display": "standalone", "icons": icons}
    colours = {"theme_color": "#10281e", "background_color": "#1d6b48"}
    return JsonResponse(fields | colours, content_type="application/manifest+json")


def _offline_page() -> str:
    return render_to_string("common/offline.html")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_page())


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """It must be served from the root to cover the whole site. It changes whenever the offline page does."""
    context = {"version": sha256(_offline_page().encode()).hexdigest()[:12]}
    return HttpResponse(render_to_string("common/service_worker.js", context), content_type="text/javascript")
