"""Players' names: any script is welcome, but no two may differ only in ways that a reader would miss."""

import re
import secrets
import unicodedata

from django.contrib.humanize.templatetags.humanize import intcomma
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

LONGEST_NAME = 40
MOST_MARKS = 6  # on one letter; more would spill over the lines around the name

MOODS = "Amber Bold Brisk Calm Clever Deft Eager Gentle Keen Lucky Merry Nimble Patient Quiet Steady Wily"
CREATURES = "Badger Crane Finch Fox Hare Heron Ibis Lark Lynx Marten Otter Owl Plover Robin Stoat Wren"

# Unicode's default-ignorable characters, and the blank Braille cell. Persian, the Indic scripts and emoji
# need some of them, so a name may hold them, but they never tell two names apart.
_INVISIBLE = re.compile(
    "[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u2060-\u206f\u2800\u3164"
    "\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
_REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")
_UNWRITABLE = ("Cc", "Co", "Cs", "Zl", "Zp")


def generated_name() -> str:
    mood, creature = secrets.choice(MOODS.split()), secrets.choice(CREATURES.split())
    return f"{mood} {creature} {secrets.randbelow(99_000) + 1000}"


def name_key(name: str) -> str:
    """What is left of a name without its case, spacing, width and invisible characters."""
    folded = unicodedata.normalize("NFKC", _INVISIBLE.sub("", name)).casefold()
    return unicodedata.normalize("NFKC", "".join(folded.split()))


def tidy_name(typed: str) -> str:
    """The name as it is stored and shown. Raises ValidationError."""
    for letter in typed.strip():
        code = f"U+{ord(letter):04X}"
        if _REORDERING.match(letter):
            raise ValidationError(
                _("A name cannot hold {code}, which changes the direction of text.").format(code=code)
            )
        if unicodedata.category(letter) in _UNWRITABLE:
            raise ValidationError(
                _("A name cannot hold {code}, a control or private character.").format(code=code)
            )
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    # One character can stand for a whole phrase.
    if (length := max(len(name), len(unicodedata.normalize("NFKC", name)))) > LONGEST_NAME:
        refusal = _("A name can have {most} characters, and this has {length}.")
        raise ValidationError(refusal.format(most=LONGEST_NAME, length=intcomma(length)))
    kinds = "".join(unicodedata.category(letter)[0] for letter in name_key(name))
    if not kinds.strip("MC"):
        raise ValidationError(_("A name needs at least one character that can be seen."))
    if "M" * (MOST_MARKS + 1) in kinds:
        raise ValidationError(
            _("A letter can carry {most} accents or marks at most.").format(most=MOST_MARKS)
        )
    return name
