from django.contrib import admin
from django.urls import include, path

from . import health

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("admin/", admin.site.urls),
    path("", include("games.urls")),
]

handler400 = "games.views.problems.bad_request"
handler403 = "games.views.problems.forbidden"
handler404 = "games.views.problems.not_found"
handler500 = "games.views.problems.server_error"
