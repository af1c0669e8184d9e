from datetime import UTC, datetime, timedelta

import pytest


class Clock:
    now = datetime(2030, 1, 1, tzinfo=UTC)

    def advance(self, **span):
        self.now += timedelta(**span)


@pytest.fixture
def clock(monkeypatch):
    """The server's time, which moves only when told to."""
    clock = Clock()
    monkeypatch.setattr("django.utils.timezone.now", lambda: clock.now)
    return clock
