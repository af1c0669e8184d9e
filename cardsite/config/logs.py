"""Log lines, plain or as JSON, with no secret in them."""

import json
import logging
import os
import re
from datetime import UTC, datetime
from urllib.parse import unquote

from django.conf import settings
from django.http import HttpRequest
from django.urls import Resolver404, resolve


class PlainFormatter(logging.Formatter):
    """For a person at a terminal."""

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret in _secrets():
            line = line.replace(secret, "[secret]")
        return line


class JsonFormatter(logging.Formatter):
    """Of a request it keeps the method and the route's pattern: a path may hold a password-reset token."""

    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "process": record.process,
            "message": record.getMessage(),
            "status": getattr(record, "status_code", None),
            "exception": record.exc_info and self.formatException(record.exc_info),
        }
        masks = dict.fromkeys(_secrets(), "[secret]")
        if isinstance(request := getattr(record, "request", None), HttpRequest):
            entry |= {"method": request.method, "route": (route := _route(request))}
            masks[request.path] = route or request.path
        for field in ("message", "exception"):
            for secret, mask in masks.items():
                entry[field] = entry[field] and str(entry[field]).replace(secret, mask)
        return json.dumps({field: value for field, value in entry.items() if value})


def _route(request: HttpRequest) -> str:
    try:
        return "/" + resolve(request.path_info).route
    except Resolver404:
        return ""


def _secrets() -> list[str]:
    """The secret key, and the password of each address in the environment, such as DATABASE_URL."""
    values = " ".join(os.environ.values())
    passwords = re.findall(r"://[^:/\s]*:(\S+)@", values) + re.findall(r"[?&]\w*password=([^&\s]+)", values)
    return [settings.SECRET_KEY, *passwords, *map(unquote, passwords)]
