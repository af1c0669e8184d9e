"""`/about/`: who runs the site, and what it stores."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "about/about.html", {"sends_mail": settings.MAIL_IS_CONFIGURED})
