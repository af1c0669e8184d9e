import pytest


@pytest.fixture(autouse=True)
def _database(db):
    """Every page asks who the visitor is."""
