"""The data directory, and the secret key in it."""

import errno
import logging
import os
import secrets
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from .environment import strong_key
from .paths import data_dir

logger = logging.getLogger(__name__)

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def writable_data_dir() -> Path:
    try:
        folder = data_dir()
    except RuntimeError:
        raise ImproperlyConfigured("CARDSITE_DATA_DIR begins with a ~ that names no home folder.") from None
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "static").mkdir(exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        # A site that exists can still be read on a full disk.
        if error.errno in NO_ROOM and (folder / "static").is_dir():
            return folder
        advice = "Make room." if error.errno in NO_ROOM else "Set CARDSITE_DATA_DIR to a folder that you own."
        raise ImproperlyConfigured(f"Cannot write to {folder} ({error.strerror}). {advice}") from error
    return folder


def stored_secret_key(folder: Path) -> str:
    """The key in the file `secret-key`, which is written first if it is missing or empty."""
    path = folder / "secret-key"
    try:
        if key := _read_key(path):
            return strong_key(key, str(path), "Delete the file to get a new key, or set its text")
        # Processes that start together must agree on one key.
        with FileLock(folder / "secret-key.lock"):
            return _read_key(path) or _write_key(path)
    except (OSError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is not text"
        raise ImproperlyConfigured(
            f"Cannot use {path} ({cause}). Mend that, or set CARDSITE_SECRET_KEY."
        ) from None


def flush_to_disk(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())
        if sys.platform == "darwin":
            # There fsync stops at the drive's cache. Some network file systems can do no more.
            import fcntl

            with suppress(OSError):
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def _read_key(path: Path) -> str:
    # A power cut can leave a file full of zero bytes.
    return path.read_text().strip("\0").strip() if path.exists() else ""


def _write_key(path: Path) -> str:
    was_empty, key = path.exists(), secrets.token_urlsafe(48)
    # Renamed into place, so that no reader sees half a key.
    draft = path.with_suffix(".new")
    draft.touch(mode=0o600)
    draft.write_text(key)
    flush_to_disk(draft)
    draft.replace(path)
    if was_empty:
        logger.warning(
            "%s was empty, so it has a new key. Games are kept, and accounts must sign in again. "
            "If you have a copy of the old key, put it there and restart.",
            path,
        )
    return key
