"""What is asked of the coach."""

from django import forms

from games.coach import advice
from games.players import preferences
from games.views.common.forms import CountField


class QuestionForm(forms.Form):
    ask = forms.ChoiceField(
        choices=[(each, each) for each in (*advice.QUESTIONS, "deal")],
        required=False,
        error_messages={"invalid_choice": "The coach has no question “%(value).20s”."},
    )
    version = CountField()
    attempt = CountField()


class DealChoiceForm(forms.Form):
    winnable = forms.CharField(required=False)
    difficulty = forms.ChoiceField(
        choices=preferences.DIFFICULTIES,
        required=False,
        error_messages={
            "invalid_choice": "The difficulty can be any, easy, medium or hard, not “%(value).20s”."
        },
    )

    def clean_winnable(self) -> bool | None:
        """None if it was left out."""
        return (
            self.cleaned_data["winnable"] not in ("0", "false", "no", "off")
            if "winnable" in self.data
            else None
        )


class MomentForm(forms.Form):
    """A position of a finished game, by the count of moves that led to it."""

    at = CountField()
