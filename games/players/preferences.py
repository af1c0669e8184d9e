"""A player's settings. Each field becomes a `data-` attribute of the page, for styles and scripts to read."""

from typing import Any

from django import forms

from games.models import Player, Rating

from . import identity

DIFFICULTIES = {"any": "Any difficulty", **dict(Rating.Difficulty.choices)}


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
        "The coach's lamp", "Shows if you can still win, face-down cards and all. It counts as help."
    )
    four_colour = _switch("Four-colour deck")
    left_handed = _switch("Left-handed layout")
    hide_clock = _switch("Hide the clock")
    sounds = _switch("Quiet sounds")
    shortcuts = _switch("Single-key shortcuts", on=True)
    difficulty = _choice("Difficulty", **DIFFICULTIES)
    tap = _choice("Tap to move", touch="On touch screens", always="Always", never="Never")
    speed = _choice("Animation", normal="Normal", fast="Fast", slow="Slow", off="Off")
    felt = _choice("Felt", green="Green", blue="Blue", wine="Wine", slate="Slate")
    theme = _choice("Theme", system="As the device", light="Light", dark="Dark")


DEFAULTS = {name: field.initial for name, field in PreferencesForm.base_fields.items()}


def of(player: Player) -> dict[str, Any]:
    return DEFAULTS | dict(player.preferences)


def save(player: Player, chosen: dict[str, Any]) -> None:
    """Only departures from the defaults are kept."""
    changed = {name: value for name, value in chosen.items() if value not in ("", DEFAULTS[name])}
    Player.objects.filter(pk=identity.stored(player).pk).update(preferences=changed)
