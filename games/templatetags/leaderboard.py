"""The leaderboard's tabs, and figures in words."""

from collections.abc import Iterable
from datetime import date, timedelta
from math import ceil

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.formats import date_format, number_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.deals import daily
from games.engine import Rules
from games.engine.catalogue import OPTIONS
from games.leaderboard.statistics import Record
from games.models.daily import daily_name

register = template.Library()


@register.filter
def against_par(share: int) -> str:
    """Moves for each 1,000 of par, as in "12.5% over par"."""
    if share == 1000:
        return _("level with par")
    words = _("{share} over par") if share > 1000 else _("{share} under par")
    return words.format(share=f"{number_format(abs(share - 1000) / 10, 1)}%")


@register.filter
def moves_against_par(over: int) -> str:
    if not over:
        return _("level with par")
    return (_("{moves} over par") if over > 0 else _("{moves} under par")).format(moves=abs(over))


@register.filter
def moves(count: int) -> str:
    return ngettext("{count} move", "{count} moves", count).format(count=count)


@register.filter
def players(count: int) -> str:
    return ngettext("{count} player", "{count} players", count).format(count=intcomma(count))


@register.filter
def on_day(record: Record, day: date) -> str:
    words = _("{date}: won {won} of {played}.")
    return words.format(date=date_format(day, _("j F")), won=record.won, played=record.played)


register.filter("with_options", daily_name)


@register.filter
def by_name(games: Iterable[Rules]) -> list[Rules]:
    return sorted(games, key=lambda rules: str(rules.name).casefold())


@register.simple_tag
def time_to_next_daily() -> str:
    hours, minutes = divmod(ceil(daily.time_to_next() / timedelta(minutes=1)), 60)
    words = _("{hours} h {minutes} min") if hours else _("{minutes} min")
    return words.format(hours=hours, minutes=minutes)


@register.simple_tag(takes_context=True)
def tab(context: template.Context, label: str, name: str, value: str, default: str = "") -> SafeString:
    """A link to the first page of this list, with one parameter changed."""
    request = context["request"]
    query, current = request.GET.copy(), (request.GET.get(name) or default) == value
    # Each game has options of its own.
    stale = [option.key for option in OPTIONS] if name == "game" else []
    for each in ("after", "before", name, *stale):
        query.pop(each, None)
    if value != default:
        query[name] = value
    address = f"{request.path}?{query.urlencode()}" if query else request.path
    return format_html(
        '<a href="{}" aria-current="{}">{}</a>', address, "true" if current else "false", label
    )
