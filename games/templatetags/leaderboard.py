"""The leaderboard's parts of the table, and its tabs."""

from typing import Any

from django import template
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.deals import daily
from games.engine.options import OPTIONS
from games.leaderboard import rankings
from games.models import Deal, Game, Win

register = template.Library()


@register.inclusion_tag("leaderboard/_result.html")
def leaderboard_result(game: Game) -> dict[str, Any]:
    context: dict[str, Any] = {
        "game": game,
        "daily": daily.of_deal(game.deal),
        "is_custom": game.deal.source == Deal.Source.CUSTOM,
    }
    if win := Win.objects.filter(game=game).select_related("deal", "daily", "player").first():
        context |= {
            "win": win,
            "by_moves": rankings.deal_place(win, rankings.BY_MOVES),
            "by_time": rankings.deal_place(win, rankings.BY_TIME),
            "on_the_day": rankings.daily_place(win),
            "streak": daily.streaks(win.player)[game.variant] if win.daily else None,
        }
    return context


@register.simple_tag
def daily_mark(deal: Deal) -> str:
    """For the table's heading."""
    shown = daily.of_deal(deal)
    return format_html(" <small>daily, {}</small>", date_format(shown.day, "j M")) if shown else ""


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
