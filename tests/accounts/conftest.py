import pytest

from games.background import errands
from tests.leaderboard.conftest import clock, referee
from tests.worker import coach

__all__ = ["clock", "coach", "referee"]


@pytest.fixture(autouse=True)
def _quick_passwords(db, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture(autouse=True)
def _no_sending_threads(monkeypatch):
    """Tests send mail with `post.delivered`."""
    monkeypatch.setattr(errands, "run_here", lambda queue: None)
