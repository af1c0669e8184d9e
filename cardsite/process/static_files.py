"""Collecting the static files, or doing without when the disk is full."""

import logging
import shutil

from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.management import call_command

from cardsite.config.data_files import NO_ROOM

logger = logging.getLogger(__name__)

# Bytes. With less free than this, the database needs the room more.
LEAST_FREE = 8 * 2**20


def collect_static() -> None:
    if shutil.disk_usage(settings.DATA_DIR).free >= LEAST_FREE:
        try:
            call_command("collectstatic", interactive=False, verbosity=0)
        except OSError as error:
            if error.errno not in NO_ROOM:
                raise
        else:
            return
    # The package's own copies are served instead, which leaves SQLite room to open its log.
    for entry in settings.STATIC_ROOT.iterdir():
        shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
    staticfiles_storage.hashed_files = {}  # type: ignore[attr-defined]
    logger.warning(
        "The disk that holds %s is full, or nearly. Moves are saved only while there is room, and static "
        "files are served uncompressed until the next start.",
        settings.DATA_DIR,
    )
