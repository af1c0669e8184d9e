import pytest

from tests.leaderboard.conftest import clock, referee

__all__ = ["clock", "referee"]


@pytest.fixture(autouse=True)
def _quick_passwords(db, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
