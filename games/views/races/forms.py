from django import forms

from games.views.common.forms import CountField

MINUTES = (3, 5, 10, 20, 30, 60)
USUAL_MINUTES = 10


class NewRoomForm(forms.Form):
    minutes = forms.TypedChoiceField(
        choices=[(each, each) for each in MINUTES],
        coerce=int,
        required=False,
        error_messages={"invalid_choice": f"The time limit can be {', '.join(map(str, MINUTES))} minutes."},
    )


class RoomForm(forms.Form):
    do = forms.ChoiceField(
        choices=[(each, each) for each in ("join", "leave", "start")],
        error_messages=dict.fromkeys(
            ("required", "invalid_choice"), "In a room you can join, leave or start."
        ),
    )
    number = CountField()
