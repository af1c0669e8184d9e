"""A player's settings. Each field becomes a `data-` attribute of the page, for styles and scripts to read."""

from typing import Any

from django import forms
from django.db import transaction
from django.http import QueryDict
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.models import DealAnalysis, Player

from . import identity

DIFFICULTIES = {"any": _("Any difficulty"), **dict(DealAnalysis.Difficulty.choices)}


def _switch(label: Any, help_text: Any = "", *, on: bool = False) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, initial=on, required=False)


def _choice(label: Any, widget: type[forms.Widget] = forms.Select, /, **choices: Any) -> forms.ChoiceField:
    """The first choice is the default."""
    first = next(iter(choices))
    return forms.ChoiceField(label=label, choices=choices, initial=first, required=False, widget=widget)


# Each group, by its first setting.
GROUPS = {
    "autoplay": pgettext_lazy("group of settings", "Play"),
    "winnable": _("The coach"),
    "back": _("Cards"),
    "felt": _("The table"),
}


class PreferencesForm(forms.Form):
    autoplay = _switch(_("Autoplay"), _("Cards that are no longer needed go home by themselves."), on=True)
    needed = _switch(_("Light up the cards that are needed next"))
    shortcuts = _switch(_("Single-key shortcuts"), _("Such as u for Undo."), on=True)
    tap = _choice(
        _("One tap moves a card"), touch=_("On touch screens"), always=_("Always"), never=_("Never")
    )

    winnable = _switch(
        _("Winnable only"), _("New deals are ones that the coach, our computer player, has won."), on=True
    )
    lamp = _switch(
        _("Show if I can still win"),
        _("The coach checks after each move, so a win counts as with help."),
    )
    hint_in_steps = _switch(
        _("Hints in two steps"), _("The first press shows only the card; the second, where it goes.")
    )
    hints = _choice(_("Hints use"), fair=_("Only cards that I have seen"), all=_("Hidden cards too"))
    difficulty = _choice(_("Difficulty"), **DIFFICULTIES)

    back = _choice(
        _("Card backs"), forms.RadioSelect, blue=_("Blue"), red=_("Red"), green=_("Green"), black=_("Black")
    )
    four_colour = _switch(_("Four-colour deck"), _("Clubs are blue, and diamonds orange."))
    large_index = _switch(_("Large-print cards"), _("The biggest rank and suit that fit, with no pictures."))

    felt = _choice(
        _("Table colour"),
        forms.RadioSelect,
        green=_("Green"),
        blue=_("Blue"),
        wine=_("Wine"),
        slate=_("Slate"),
    )
    left_handed = _switch(_("Left-handed layout"))
    hide_clock = _switch(_("Hide the clock"))
    sounds = _switch(_("Sounds"), _("A soft tap for each move, and a chime for a win."))
    reach = _choice(_("Stock and cells on an upright phone"), bottom=_("At the bottom"), top=_("At the top"))
    speed = _choice(_("Animation"), normal=_("Normal"), fast=_("Fast"), slow=_("Slow"), off=_("Off"))
    theme = _choice(
        _("Theme"),
        system=_("As the device"),
        light=pgettext_lazy("theme", "Light"),
        dark=pgettext_lazy("theme", "Dark"),
    )

    def groups(self) -> list[tuple[Any, list[forms.BoundField]]]:
        found: list[tuple[Any, list[forms.BoundField]]] = []
        for field in self:
            if field.name in GROUPS:
                found.append((GROUPS[field.name], []))
            found[-1][1].append(field)
        return found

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
