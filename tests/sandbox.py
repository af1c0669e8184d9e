"""Loaded before Django's settings, so that tests never touch a real site's data."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

os.environ["CARDSITE_DATA_DIR"] = tempfile.mkdtemp(prefix="cardsite-tests-")
atexit.register(shutil.rmtree, os.environ["CARDSITE_DATA_DIR"], ignore_errors=True)
# The compiled solver outlives the run, so that the next one starts quickly.
os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).resolve().parents[1] / ".numba_cache"))
for name in ("DATABASE_URL", "REDIS_URL", "CARDSITE_HTTPS", "CARDSITE_DEBUG"):
    os.environ.pop(name, None)
# Playwright runs an event loop in the tests' thread, which Django would take for asynchronous code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
