"""Browsers on a link that has stopped."""

import socket
from contextlib import ExitStack, contextmanager


@contextmanager
def stalled(site, count, text):
    """Connections that have sent this text, and neither send nor read any more."""
    with ExitStack() as stack:
        links = [stack.enter_context(socket.socket()) for _ in range(count)]
        for link in links:
            link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            link.settimeout(60)
            link.connect(("127.0.0.1", site.port))
            link.sendall(text.encode())
        yield links


def half_a_post(path):
    """It lacks its last ten bytes."""
    headers = [
        "Host: 127.0.0.1",
        f"Cookie: csrftoken={'a' * 32}",
        f"X-CSRFToken: {'a' * 32}",
        "Content-Type: application/x-www-form-urlencoded",
        "Content-Length: 17",
    ]
    return "\r\n".join([f"POST {path} HTTP/1.1", *headers, "", "move=2a"])


def many_gets(path, count):
    """Their replies are more than the system will hold for a reader."""
    return f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n" * count
