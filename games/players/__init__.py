"""Who a player is: identity, names and preferences."""

from .identity import find, stored

__all__ = ["find", "stored"]
