"""Looking up and keeping what the solver has found."""

from typing import Any, TypeVar

from games.engine import Position
from games.models import Analysis, Rating
from games.models.coach import Finding
from games.solver import Verdict

from .lines import key_of

F = TypeVar("F", bound=Finding)

LONGEST_LOOK = 2  # the highest effort


def rating_of(opening: Position) -> Rating | None:
    return Rating.objects.filter(key=key_of(opening)).first()


def known(position: Position, effort: int) -> Finding | None:
    """A result that makes a search of this effort needless."""
    key = key_of(position)
    found = (each for model in (Rating, Analysis) for each in model.objects.filter(key=key))
    return next((each for each in found if each.settles(effort)), None)


def keep(model: type[F], fields: dict[str, Any]) -> F:
    """Store a result. The first decision stands, so that everyone is shown one line and one par."""
    rows = model._default_manager
    finding, is_new = rows.get_or_create(fields, key=fields["key"])
    if not is_new and rows.filter(pk=finding.pk, verdict=Verdict.UNKNOWN).update(**fields):
        finding.refresh_from_db()
    return finding
