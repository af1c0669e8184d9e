"""Accounts, and the data that the site keeps about a player."""

from .membership import (
    NameTaken,
    account_made_by,
    adopt,
    free_name,
    is_invitation,
    rename,
    set_hidden,
    sign_up,
    username_for,
)

__all__ = [
    "NameTaken",
    "account_made_by",
    "adopt",
    "free_name",
    "is_invitation",
    "rename",
    "set_hidden",
    "sign_up",
    "username_for",
]
