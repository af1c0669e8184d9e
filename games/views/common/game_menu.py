"""One menu of every game under every choice of its options: see _game_menu.html."""

from typing import Any

from django.http import QueryDict

from games.engine import Rules
from games.engine.catalogue import every_rules, full_key, options_label
from games.engine.words import listed

from .addresses import options_from


def rules_chosen(fields: QueryDict) -> Rules:
    """Options may also come as fields of their own, as in any address. Raises Problem."""
    variant, _, options = fields.get("game", "freecell").partition("?")
    return options_from(variant, QueryDict(options) or fields).rules


def full_name(rules: Rules) -> str:
    return str(listed(filter(None, [str(rules.name), options_label(rules)])))


def menu_context(rules: Rules) -> dict[str, Any]:
    """By family. Each game comes before its other options, so that typing its name finds it."""
    menu: dict[str, list[tuple[str, str]]] = {}
    for each in every_rules():
        menu.setdefault(str(each.family), []).append((full_key(each), full_name(each)))
    by_name = {family: sorted(choices, key=lambda choice: choice[1]) for family, choices in menu.items()}
    return {"menu": by_name, "chosen": full_key(rules)}
