"""What the owner has said about the site. These are tags, since error pages are drawn with no request."""

from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def site_name() -> str:
    return settings.SITE_NAME


@register.simple_tag
def site_contact() -> str:
    return settings.CONTACT


@register.simple_tag
def is_members_only() -> bool:
    return settings.MEMBERS_ONLY
