"""The leaderboard's tabs, and figures against par."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.engine.options import OPTIONS

register = template.Library()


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
