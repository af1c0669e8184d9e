"""Where Numba keeps the compiled solver. The installed package may be read-only."""

import os
from contextlib import suppress

from .paths import data_dir


def use_solver_cache() -> None:
    """Point Numba at the data directory, unless NUMBA_CACHE_DIR is set. Call it before the first search.

    Numba makes the folder. If it cannot, it tries its usual places, and failing those compiles at each start.
    """
    if not os.environ.get("NUMBA_CACHE_DIR"):
        with suppress(RuntimeError):  # a ~ that names no home folder
            os.environ["NUMBA_CACHE_DIR"] = str(data_dir() / "solver")
