"""The leaderboard's parts of the table, and its tabs."""

from typing import Any

from django import template
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.deals import daily
from games.engine.options import OPTIONS
from games.leaderboard import results
from games.models import Deal, Game

register = template.Library()


@register.inclusion_tag("leaderboard/_result.html")
def leaderboard_result(game: Game) -> dict[str, Any]:
    return {"result": results.of(game)}


@register.simple_tag
def daily_mark(deal: Deal) -> str:
    """For the table's heading."""
    shown = daily.of_deal(deal)
    return format_html(" <small>daily, {}</small>", date_format(shown.day, "j M")) if shown else ""


@register.filter
def against_par(share: int) -> str:
    """Moves for each 1,000 of par, as in "+12.5%"."""
    return "par" if share == 1000 else f"{(share - 1000) / 10:+.1f}%".replace("-", "−")


@register.filter
def moves_against_par(over: int) -> str:
    return f"{abs(over)} {'over' if over > 0 else 'under'} par" if over else "level with par"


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
