"""A player's settings. Each field becomes a `data-` attribute of the page, for styles and scripts to read."""

from typing import Any

from django import forms
from django.db import transaction
from django.http import QueryDict
from django.utils.http import urlencode

from games.models import DealAnalysis, Player

from . import identity

DIFFICULTIES = {"any": "Any difficulty", **dict(DealAnalysis.Difficulty.choices)}


def _switch(label: str, help_text: str = "", *, on: bool = False) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, initial=on, required=False)


def _choice(label: str, **choices: str) -> forms.ChoiceField:
    """The first choice is the default."""
    return forms.ChoiceField(label=label, choices=choices, initial=next(iter(choices)), required=False)


class PreferencesForm(forms.Form):
    autoplay = _switch("Autoplay", "Cards that are no longer needed go home by themselves.", on=True)
    needed = _switch("Light up the next cards needed at home")
    winnable = _switch("Winnable only", "New deals are ones that the solver has won.", on=True)
    lamp = _switch(
        "Show if I can still win",
        "After each move a lamp says winnable or lost. It sees face-down cards, and counts as help.",
    )
    hint_in_steps = _switch(
        "Hints in two steps", "The first press shows only the card; the second, its move."
    )
    four_colour = _switch("Four-colour deck")
    large_index = _switch("Large-print cards", "A big rank and suit, in place of the usual face.")
    left_handed = _switch("Left-handed layout")
    hide_clock = _switch("Hide the clock")
    sounds = _switch("Sounds", "A soft tap for each move, and a chime for a win.")
    shortcuts = _switch("Single-key shortcuts", on=True)
    hints = _choice("Hints", all="See hidden cards", fair="Fair, with odds")
    difficulty = _choice("Difficulty", **DIFFICULTIES)
    tap = _choice("Tap to move", touch="On touch screens", always="Always", never="Never")
    reach = _choice("Stock on an upright phone", bottom="At the bottom", top="At the top")
    speed = _choice("Animation", normal="Normal", fast="Fast", slow="Slow", off="Off")
    back = _choice("Card backs", blue="Blue", red="Red", green="Green", black="Black")
    felt = _choice("Table colour", green="Green", blue="Blue", wine="Wine", slate="Slate")
    theme = _choice("Theme", system="As the device", light="Light", dark="Dark")

    def chosen(self) -> dict[str, Any]:
        """The settings that a post changes, so that a page left open overwrites no newer ones.

        A script names them in `only`. A plain form says in `was` how each stood when its page was drawn.
        """
        assert isinstance(self.data, QueryDict)
        if only := self.data.getlist("only"):
            return {name: value for name, value in self.cleaned_data.items() if name in only}
        was = QueryDict(self.data.get("was", ""))
        return {name: value for name, value in self.cleaned_data.items() if str(value) != was.get(name)}

    @property
    def was(self) -> str:
        return urlencode(self.initial)


DEFAULTS = {name: field.initial for name, field in PreferencesForm.base_fields.items()}


def of(player: Player) -> dict[str, Any]:
    return DEFAULTS | dict(player.preferences)


@transaction.atomic
def save(player: Player, chosen: dict[str, Any]) -> None:
    """Change these settings and no others. Only departures from the defaults are kept."""
    row = Player.objects.select_for_update(no_key=True).filter(pk=identity.stored(player).pk)
    settings = row.get().preferences | {name: value for name, value in chosen.items() if value != ""}
    row.update(preferences={name: value for name, value in settings.items() if value != DEFAULTS.get(name)})
