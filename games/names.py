"""Players' names."""

import secrets
import unicodedata

MOODS = "Amber Bold Brisk Calm Clever Deft Eager Gentle Keen Lucky Merry Nimble Patient Quiet Steady Wily"
CREATURES = "Badger Crane Finch Fox Hare Heron Ibis Lark Lynx Marten Otter Owl Plover Robin Stoat Wren"


def generated_name() -> str:
    mood, creature = secrets.choice(MOODS.split()), secrets.choice(CREATURES.split())
    return f"{mood} {creature} {secrets.randbelow(99_000) + 1000}"


def name_key(name: str) -> str:
    """What is left of a name without its case and spacing."""
    return "".join(unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold()).split())
