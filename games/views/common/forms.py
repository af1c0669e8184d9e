"""Parsing for the views that have no page on which to show a form's errors."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from games.engine.cards import CARDS_BY_CODE
from games.play import Carried

from .problems import Problem


class CountField(forms.IntegerField):
    """A count that a database's column could hold."""

    def __init__(self, most: int = 10**9 - 1) -> None:
        errors = dict.fromkeys(
            ("invalid", "min_value", "max_value"), _("A count must be a whole number, from 0 up.")
        )
        super().__init__(min_value=0, max_value=most, required=False, error_messages=errors)


def cleaned(form: forms.Form) -> dict[str, Any]:
    """Raises Problem with the first error."""
    if not form.is_valid():
        raise Problem(400, next(iter(form.errors.values()))[0])
    return form.cleaned_data


class CarriedField(forms.Field):
    """A card, how many it takes along, its pile, and unless it was tapped where it was put: "7H 1 3 a"."""

    def to_python(self, value: Any) -> Carried | None:
        if not value:
            return None
        try:
            card, size, source, *target = value.split()
            return Carried(CARDS_BY_CODE[card], max(int(size), 1), source, "".join(target[:1]))
        except (KeyError, ValueError):
            raise ValidationError(_("The post does not name a card and its piles.")) from None
