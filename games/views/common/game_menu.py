"""One menu of every game under every choice of its options: see _game_menu.html."""

from typing import Any

from django.http import QueryDict

from games.engine import Rules
from games.engine.catalogue import every_rules, options_key, options_label

from .addresses import options_from


def choice_of(rules: Rules) -> str:
    """A game and its options, as one value of the menu."""
    return "?".join(filter(None, [rules.key, options_key(rules)]))


def rules_chosen(fields: QueryDict) -> Rules:
    """Options may also come as fields of their own, as in any address. Raises Problem."""
    variant, _, options = fields.get("game", "freecell").partition("?")
    return options_from(variant, QueryDict(options) or fields).rules


def menu_context(rules: Rules) -> dict[str, Any]:
    menu: dict[str, list[tuple[str, str]]] = {}
    for each in every_rules():
        name = str(each.name)
        menu.setdefault(name, []).append(
            (choice_of(each), ", ".join(filter(None, [name, options_label(each)])))
        )
    return {"menu": {name: sorted(menu[name]) for name in sorted(menu)}, "chosen": choice_of(rules)}
