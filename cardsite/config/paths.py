"""Where the site keeps its files."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_dir() -> Path:
    """The folder of the database, secret key, static files and compiled solver. It may not exist yet."""
    chosen = os.environ.get("CARDSITE_DATA_DIR")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("cardsite", appauthor=False)
