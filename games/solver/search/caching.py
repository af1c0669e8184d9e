"""Keeps compiled code on disk, in files that are named after their source and carry a checksum.

Numba's own files will not do. They go stale only when the entry's own module changes, and a damaged one
raises on every load, or crashes the process.
"""

import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from inspect import getfile
from pathlib import Path
from typing import Any
from uuid import uuid4

import numba
from numba.core import caching, config, serialize

SHARED_FOLDER = Path(__file__).parent
CHECKSUM_SIZE = sha256().digest_size


def source_stamp(folder: Path) -> str:
    """A hash of a family's folder and of the shared search, wherever they are installed."""
    files = [*sorted(SHARED_FOLDER.glob("*.py")), *sorted(folder.glob("*.py"))]
    return sha256(b"".join(path.read_bytes() for path in files)).hexdigest()


class _Files:
    """Stands in for Numba's index and data files."""

    def __init__(self, folder: Path, function: Callable[..., Any]) -> None:
        self.folder, self.name = folder, f"{function.__module__}.{function.__name__}"
        self.stamp = (source_stamp(Path(getfile(function)).parent), numba.__version__, sys.version)

    def _path(self, key: tuple[Any, ...]) -> Path:
        argument_types, processor, *_ = key
        digest = sha256(repr((self.stamp, argument_types, processor)).encode()).hexdigest()
        return self.folder / f"{self.name}-{digest[:24]}.nbc"

    def load(self, key: tuple[Any, ...]) -> Any:
        """None if the file is missing or damaged. Numba then compiles, and saves over it."""
        try:
            stored = self._path(key).read_bytes()
        except OSError:
            return None
        checksum, code = stored[:CHECKSUM_SIZE], stored[CHECKSUM_SIZE:]
        return pickle.loads(code) if sha256(code).digest() == checksum else None

    def save(self, key: tuple[Any, ...], compiled: Any) -> None:
        code, draft = serialize.dumps(compiled), self.folder / f"{uuid4().hex}.tmp"  # type: ignore[no-untyped-call]
        try:
            draft.write_bytes(sha256(code).digest() + code)
            draft.replace(self._path(key))
        finally:
            draft.unlink(missing_ok=True)


class CheckedCache(caching.FunctionCache):
    """Raises RuntimeError if there is no folder to write in."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)  # type: ignore[no-untyped-call]
        # Under a chosen folder Numba makes one for each installed copy. These files can be shared by all.
        folder = Path(self.cache_path)
        chosen = Path(getattr(config, "CACHE_DIR", "") or folder)
        self._cache_file: Any = _Files(chosen if chosen == folder.parent else folder, function)

    def save_overload(self, sig: Any, data: Any) -> None:
        # On a full disk the search still runs, and is compiled again at the next start.
        with suppress(OSError):
            super().save_overload(sig, data)  # type: ignore[no-untyped-call]
