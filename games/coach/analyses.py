"""Looking up and keeping what the solver has found."""

from typing import Any, TypeVar

from games.engine import Position
from games.models import Analysis, DealAnalysis
from games.models.coach import Searched
from games.solver import Verdict

from .lines import key_of

F = TypeVar("F", bound=Searched)

LONGEST_LOOK = 2  # the highest effort


def of_deal(opening: Position) -> DealAnalysis | None:
    return DealAnalysis.objects.filter(key=key_of(opening)).first()


def known(position: Position, effort: int) -> Searched | None:
    """A result that makes a search of this effort needless."""
    key = key_of(position)
    found = (each for model in (DealAnalysis, Analysis) for each in model.objects.filter(key=key))
    return next((each for each in found if each.settles(effort)), None)


def keep(model: type[F], fields: dict[str, Any]) -> F:
    """Store a result. The first decision stands, so that everyone is shown one line and one par."""
    rows = model._default_manager
    found, is_new = rows.get_or_create(fields, key=fields["key"])
    if not is_new and rows.filter(pk=found.pk, verdict=Verdict.UNKNOWN).update(**fields):
        found.refresh_from_db()
    return found
