"""Addresses that serve both a page and, to htmx, a part of it."""

from django.http import HttpRequest


def wants_fragment(request: HttpRequest) -> bool:
    """A view that asks this needs `@vary_on_headers("HX-Request")`."""
    return request.META.get("HTTP_HX_REQUEST") == "true"
