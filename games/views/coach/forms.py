"""The choice of deals."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.players import preferences


class DealChoiceForm(forms.Form):
    winnable = forms.CharField(required=False)
    difficulty = forms.ChoiceField(
        choices=preferences.DIFFICULTIES,
        required=False,
        error_messages={
            "invalid_choice": _("The difficulty can be any, easy, medium or hard, not “%(value).20s”.")
        },
    )

    def clean_winnable(self) -> bool | None:
        """None if it was left out."""
        return (
            self.cleaned_data["winnable"] not in ("0", "false", "no", "off")
            if "winnable" in self.data
            else None
        )
