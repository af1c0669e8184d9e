import pytest

from tests.worker import coach  # noqa: F401


@pytest.fixture(autouse=True)
def _database(db):
    """Every page asks who the visitor is."""
