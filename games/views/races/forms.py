from django import forms
from django.utils.translation import gettext_lazy as _

from games.views.common.forms import CountField

MINUTES = (3, 5, 10, 20, 30, 60)
USUAL_MINUTES = 10


class NewRoomForm(forms.Form):
    minutes = forms.TypedChoiceField(
        choices=[(each, each) for each in MINUTES],
        coerce=int,
        required=False,
        error_messages={"invalid_choice": _("Choose one of the time limits in the menu.")},
    )


class RoomForm(forms.Form):
    do = forms.ChoiceField(
        choices=[(each, each) for each in ("join", "leave", "start", "end")],
        error_messages=dict.fromkeys(
            ("required", "invalid_choice"), _("In a room you can join, leave, or start or end a race.")
        ),
    )
    number = CountField()  # of the next race, as the page knew it
