"""The work of `cardsite restore`, which `cardsite manage restore` reaches too."""

from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from cardsite.backups.files import restore
from cardsite.process.migrating import explained


class Command(BaseCommand):
    help = "Fill a site that has no players from a file made by `cardsite backup`, on either database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *_: Any, file: Path, **options: Any) -> str:
        with explained("Cannot restore", CommandError):
            return f"Restored from {file}. Games: {restore(file):,}."
