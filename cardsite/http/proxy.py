"""Where a request came from, directly or through the site's proxy."""

from functools import lru_cache
from ipaddress import IPv6Address, ip_address

from django.conf import settings
from django.http import HttpRequest


def client_address(request: HttpRequest) -> str:
    """The visitor's IP address. An IPv6 subscriber has a whole /64, so that counts as one."""
    # Only the last entry was written by our proxy; the visitor chose the others.
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "")[-64:] if settings.HTTPS else ""
    caller = request.META.get("REMOTE_ADDR", "")
    return _subscriber(forwarded.rpartition(",")[2].strip()) or _subscriber(caller)


@lru_cache(maxsize=4096)
def _subscriber(text: str) -> str:
    try:
        address = ip_address(text)
    except ValueError:
        return ""
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or IPv6Address(int(address) >> 64 << 64)
    return str(address)
