import pytest

from tests.play.conftest import clock

from .wins import Referee

__all__ = ["clock"]


@pytest.fixture
def referee(db, clock):
    return Referee(clock)
