"""Reading the leaderboard's filters, which live in the address."""

from datetime import timedelta
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.engine import BadDealNumber, BadOption
from games.engine.catalogue import GAMES, OPTIONS
from games.engine.options import Choice, Option
from games.formats.numbers import read_deal_number
from games.leaderboard import rankings
from games.leaderboard.paging import BadCursor, Order, Page, Row, page_of
from games.models import SolvedDeal
from games.views.common.addresses import options_from
from games.views.common.problems import Problem

PERIODS = {"day": 1, "week": 7, "month": 30, "year": 365}  # in days
SORTS = {
    "newest": (_("Newest"), rankings.NEWEST),
    "players": (_("Most players"), rankings.MOST_SOLVED),
    "moves": (_("Fewest moves"), rankings.BY_MOVES),
    "time": (_("Best time"), rankings.BY_TIME),
}


def chosen_game(request: HttpRequest) -> str:
    """A key of GAMES, or empty for them all."""
    variant = request.GET.get("game", "")
    return variant and options_from(variant, {}).rules.key


def chosen_page(request: HttpRequest, rows: QuerySet[Row], order: Order) -> Page[Row]:
    try:
        return page_of(rows, order, request.GET.get("after", ""), request.GET.get("before", ""))
    except BadCursor as error:
        raise Problem(400, error) from error


class Select(forms.ChoiceField):
    def __init__(self, label: Any, choices: dict[str, Any]) -> None:
        super().__init__(label=label, choices=choices, required=False)
        self.allowed = list(filter(None, choices))

    def validate(self, value: str) -> None:
        if value and value not in self.allowed:
            *first, last = self.allowed
            words = _("“{name}” can be {choices} or {last}, not “{value}”.")
            raise forms.ValidationError(
                words.format(name=self.label, choices=", ".join(first), last=last, value=value[:20])
            )


def _parameter(name: str, *values: str) -> Select:
    """One that links set, so it needs no labels."""
    return Select(name, dict.fromkeys(values, ""))


class EntryFilter(forms.Form):
    assisted = _parameter("assisted", "no", "yes")
    sort = _parameter("sort", "moves", "time")


class PlayerFilter(forms.Form):
    by = _parameter("by", "deals", "streak", "par", "puzzles")
    period = _parameter("period", "all", "week")
    assisted = _parameter("assisted", "no", "yes")


class DealNumberField(forms.CharField):
    def __init__(self) -> None:
        widget = forms.TextInput({"inputmode": "numeric", "size": 9, "autocomplete": "off"})
        super().__init__(label=_("Deal number"), required=False, widget=widget)

    def clean(self, value: str | None) -> int | None:
        text = super().clean(value)
        try:
            return read_deal_number(text) if text else None
        except BadDealNumber as error:
            raise forms.ValidationError(str(error)) from error


class OptionField(forms.ChoiceField):
    """Takes an option as any address spells it."""

    def __init__(self, option: Option) -> None:
        choices = {"": _("Any")} | {choice.text: capfirst(str(choice.label)) for choice in option.choices}
        super().__init__(label=str(option.label), choices=choices, required=False)
        self.option = option

    def clean(self, value: str | None) -> Choice | None:
        try:
            return self.option.choose(value) if value else None
        except BadOption as error:
            raise forms.ValidationError(str(error)) from error


class SolvedFilter(forms.Form):
    number = DealNumberField()
    period = Select(
        _("Last won"),
        {
            "": _("Any time"),
            "day": _("In the last day"),
            "week": _("In the last week"),
            "month": _("In the last month"),
            "year": _("In the last year"),
        },
    )
    assisted = Select(
        pgettext_lazy("filter: with or without it", "Help"),
        {"": _("Any"), "no": _("Without help"), "yes": _("With help")},
    )
    sort = Select(_("Sort by"), {key: sort[0] for key, sort in SORTS.items()})

    def __init__(self, query: QueryDict, variant: str) -> None:
        super().__init__(query)
        self.variant = variant
        offered = GAMES[variant].options if variant else ()
        self.options = [option for option in OPTIONS if option in offered or query.get(option.key)]
        self.fields |= {option.key: OptionField(option) for option in self.options}
        self.order_fields(["number", *(option.key for option in self.options)])

    @property
    def order(self) -> Order:
        return SORTS[self.cleaned_data["sort"] or "newest"][1]

    def solved_deals(self) -> QuerySet[SolvedDeal]:
        given: dict[str, Any] = self.cleaned_data
        return rankings.solved_deals(
            self.order,
            self.variant,
            options={option: given[option.key] for option in self.options if given[option.key]},
            assisted=given["assisted"] == "yes" if given["assisted"] else None,
            since=timezone.now() - timedelta(PERIODS[given["period"]]) if given["period"] else None,
            number=given["number"],
        )
