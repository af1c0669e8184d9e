"""Small tags that any page may use."""

from collections.abc import Mapping
from html import escape

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import pgettext

register = template.Library()


@register.filter
def clock(milliseconds: float) -> str:
    minutes, seconds = divmod(int(milliseconds) // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


@register.filter
def nth(place: int) -> str:
    """A place in a ranking. Django's `ordinal` is markup in French, and wrong for this in other languages."""
    endings = {
        1: pgettext("place", "1st") if place == 1 else pgettext("place", "{number}st"),
        2: pgettext("place", "{number}nd"),
        3: pgettext("place", "{number}rd"),
    }
    ending = None if place % 100 in (11, 12, 13) else endings.get(place % 10)
    return (ending or pgettext("place", "{number}th")).format(number=intcomma(place))


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name
    )


@register.simple_tag
def data_attributes(values: Mapping[str, str | int]) -> SafeString:
    """`data-name="value"` for each value; a switch is "on", or left out."""
    return SafeString(
        "".join(
            f' data-{name.replace("_", "-")}="{"on" if value is True else escape(str(value))}"'
            for name, value in dict(values).items()
            if value is not False
        )
    )


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, route: str, label: str) -> SafeString:
    url = reverse(route)
    if "request" in context and context["request"].path == url:
        return format_html('<a href="{}" aria-current="page">{}</a>', url, label)
    return format_html('<a href="{}">{}</a>', url, label)


@register.simple_tag
def hidden_fields(fields: Mapping[str, str]) -> SafeString:
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', fields.items())
