import pytest


@pytest.fixture(autouse=True)
def _quick_passwords(db, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
