"""Django's SQLite backend, which also notices when its files are deleted, moved or replaced."""

import os
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

# The inode of each file that this process has opened. A later connection must not make or use another file.
_opened: dict[str, int | None] = {}


class DatabaseFileMissing(OperationalError):
    """SQLite itself would go on writing to the deleted file, and report success."""


class DatabaseWrapper(base.DatabaseWrapper):
    _files: dict[str, int | None]

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if self.is_in_memory_db():
            self._files = {}
            return super().get_new_connection(conn_params)
        path = str(self.settings_dict["NAME"])
        if path in _opened and _inode(path) != _opened[path]:
            raise DatabaseFileMissing(f"{path} has been deleted, moved or replaced")
        connection = super().get_new_connection(conn_params)
        # The first read opens the write-ahead log.
        connection.execute("PRAGMA schema_version").close()
        self._files = {name: _inode(name) for name in (path, f"{path}-wal")}
        _opened[path] = self._files[path]
        return connection

    def close_if_health_check_failed(self) -> None:
        """Runs before each statement, and checks once a request.

        The connection stays open: it may be all that keeps a deleted file on the disk.
        """
        if self.connection is None or self.health_check_done:
            return
        for name, inode in self._files.items():
            if _inode(name) != inode:
                raise DatabaseFileMissing(f"{name} has been deleted, moved or replaced")
        self.health_check_done = True


def _inode(path: str) -> int | None:
    try:
        return os.stat(path).st_ino  # noqa: PTH116 (a Path would double the cost)
    except OSError:
        return None
