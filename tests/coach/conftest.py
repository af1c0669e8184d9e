import pytest
from django.utils import timezone

from games.coach.worker import Coach
from games.engine.catalogue import GAMES
from games.models import Worker


@pytest.fixture
def coach(db):
    """A worker that is present for the whole test, and answers when told to `work()`."""
    Worker.objects.create(name="test", compiled=list(GAMES), seen_at=timezone.now().replace(year=9000))
    return Coach("test")
