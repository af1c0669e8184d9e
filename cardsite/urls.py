from django.conf import settings
from django.contrib import admin
from django.urls import include, path

from .http import health

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("admin/", admin.site.urls),
    path("", include("games.urls")),
]
if settings.METRICS:
    from .http.metrics import metrics

    urlpatterns.insert(0, path("metrics", metrics, name="metrics"))

handler400 = "games.views.common.problems.bad_request"
handler403 = "games.views.common.problems.forbidden"
handler404 = "games.views.common.problems.not_found"
handler500 = "games.views.common.problems.server_error"
