"""Starting Django, with one line of explanation where it cannot start."""

import os
import sys
from collections.abc import Sequence

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.handlers.wsgi import WSGIHandler
from django.core.management import execute_from_command_line


def start_django() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardsite.settings")
    try:
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(f"Error: {error}")


def wsgi_application() -> WSGIHandler:
    start_django()
    return WSGIHandler()


def run_django_command(arguments: Sequence[str]) -> None:
    start_django()
    execute_from_command_line(list(arguments))
