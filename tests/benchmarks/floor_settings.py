"""The site's own settings, with the floor view added."""

from cardsite.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.floor"
