from django import template
from django.contrib.auth.models import User

from games.accounts import addresses

register = template.Library()


@register.filter
def has_address_to_confirm(user: object) -> bool:
    return isinstance(user, User) and addresses.needs_confirming(user)
