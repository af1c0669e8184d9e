from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


class HtmxRequest(HttpRequest):
    """The annotation for a view that reads `request.htmx`. Its replies must vary on HX-Request."""

    htmx: HtmxDetails
