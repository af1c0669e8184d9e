"""The choice of deals."""

from django import forms

from games.players import preferences


class DealChoiceForm(forms.Form):
    winnable = forms.CharField(required=False)
    difficulty = forms.ChoiceField(
        choices=preferences.DIFFICULTIES,
        required=False,
        error_messages={"invalid_choice": _("The difficulty can be any, easy, medium or hard.")},
    )

    def clean_winnable(self) -> bool | None:
        """None if it was left out."""
        return (
            self.cleaned_data["winnable"] not in ("0", "false", "no", "off")
            if "winnable" in self.data
            else None
        )
