"""What is posted to the table, and what asks for a new deal."""

from datetime import datetime
from typing import NamedTuple

from django import forms
from django.core.exceptions import ValidationError
from django.core.signing import BadSignature, Signer
from django.http import QueryDict

from games.play import Carried
from games.views.common.addresses import whole_number
from games.views.common.forms import CarriedField, CountField
from games.views.common.problems import Problem


class Post(NamedTuple):
    action: str
    move: str
    carried: Carried | None
    version: int | None
    attempt: int | None
    back_to: int | None
    ply: int | None  # the entry of the log that an undo takes back
    key: str
    late_ms: int  # how long ago it was made


# Django's fields with no form round them, since copying a form's fields would add a tenth to a move.
_COUNT, _CARRIED = CountField(), CarriedField(required=False)
_LATE = CountField(most=10**15)


def read_post(fields: QueryDict) -> Post:
    get = fields.get
    try:
        version, attempt, ply = (
            _COUNT.clean(text) if (text := get(name)) else None for name in ("version", "attempt", "ply")
        )
        late = _LATE.clean(text) if (text := get("late")) else 0
        carried = _CARRIED.to_python(get("carry"))
    except ValidationError as error:
        raise Problem(400, error.messages[0]) from error
    # A place that is no count is refused as any other that is not behind.
    back_to = whole_number(get("back-to", ""), otherwise=-1) if "back-to" in fields else None
    key = name if (name := get("post", "")[:24]).isascii() and name.isprintable() else ""
    return Post(get("do", "move"), get("move", ""), carried, version, attempt, back_to, ply, key, late)


def sign_time(moment: datetime) -> str:
    """When a deal was shown. It comes back with the first move, which cannot have been made before."""
    return Signer(salt="dealt").sign(moment.isoformat())


def signed_time(fields: QueryDict) -> datetime | None:
    try:
        return datetime.fromisoformat(Signer(salt="dealt").unsign(fields.get("dealt", "")))
    except BadSignature:
        return None


class NewDealForm(forms.Form):
    game = forms.CharField(required=False)
    number = forms.CharField(required=False)
    shuffle = forms.CharField(required=False)

    def clean_shuffle(self) -> bool:
        return "shuffle" in self.data and self.cleaned_data["shuffle"] != "0"
