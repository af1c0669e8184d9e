"""The site's named routes."""

from django.urls import URLResolver, get_resolver


def routes(resolver=None):
    """The view of each, by name. The admin's are left out."""
    found = {}
    for pattern in (resolver or get_resolver()).url_patterns:
        if not isinstance(pattern, URLResolver):
            found[pattern.name] = pattern.callback
        elif pattern.namespace != "admin":
            found |= routes(pattern)
    return found
