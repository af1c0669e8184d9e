from django.conf import settings
from django.contrib import admin
from django.urls import include, path

from . import health

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("admin/", admin.site.urls),
    path("", include("games.urls")),
]
if settings.METRICS:
    from .metrics import metrics

    urlpatterns.insert(0, path("metrics", metrics, name="metrics"))

handler400 = "games.views.problems.bad_request"
handler403 = "games.views.problems.forbidden"
handler404 = "games.views.problems.not_found"
handler500 = "games.views.problems.server_error"
