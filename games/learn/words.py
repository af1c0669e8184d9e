"""What a game is like, in words: from its measured figures, and from how it differs from its relatives."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.engine import Rules
from games.engine.explaining import differences, sections
from games.engine.figures import measured
from games.engine.words import Message

LUCK = {
    "skill": gettext_lazy("Mostly skill"),
    "both": gettext_lazy("Skill and luck"),
    "luck": gettext_lazy("Mostly luck"),
}
LENGTHS = {
    "short": gettext_lazy("Short"),
    "medium": gettext_lazy("Medium length"),
    "long": gettext_lazy("Long"),
}
# The moves of a short win.
SHORT, LONG = 80, 130
# How many moves there are to choose from at a turn.
FEW_CHOICES, MANY_CHOICES = 4, 8
# How far simple play gets, in per cent, in two deals out of three of a game that asks for little skill.
NEARLY_WON = 70
# A smaller sample is told to the nearest 5 in 100.
LARGE_SAMPLE = 400


def luck_of(rules: Rules) -> str:
    """A key of LUCK, or empty. Luck is deals that nobody can win, or hidden cards and little choice."""
    sample, choices = measured(rules, "winnable"), measured(rules, "par").get("choices")
    if not (sample and choices):
        return ""
    lost = 1 - (sample["won"] + sample["undecided"]) / sample["deals"]
    # A game has no bands if simple play wins nearly every deal.
    plays_itself = measured(rules, "ease").get("medium", 100) > NEARLY_WON
    if lost > 2 / 3 or (rules.hides_cards and choices < FEW_CHOICES and plays_itself):
        return "luck"
    has_room = not rules.hides_cards or choices >= MANY_CHOICES
    return "skill" if lost < 1 / 2 and has_room and not plays_itself else "both"


def length_of(rules: Rules) -> str:
    """A key of LENGTHS, or empty."""
    if not (moves := measured(rules, "par").get("moves")):
        return ""
    return "short" if moves <= SHORT else "long" if moves >= LONG else "medium"


def traits(rules: Rules) -> list[str]:
    return [str(words) for words in (LUCK.get(luck_of(rules)), LENGTHS.get(length_of(rules))) if words]


def how_often_winnable(rules: Rules) -> str:
    """Empty for rules that have not been measured, or that the solver can say nothing of."""
    if not (sample := measured(rules, "winnable")):
        return ""
    won, undecided = (100 * sample[name] / sample["deals"] for name in ("won", "undecided"))
    step = 1 if sample["deals"] >= LARGE_SAMPLE or not 10 < won < 90 else 5
    if won >= 99:
        return _("Nearly every deal can be won.")
    if won + undecided < 1:
        return _("Under 1 deal in 100 can be won.")
    if undecided < 3:
        count = round(won / step) * step or 1
        words = ngettext(
            "About {count} deal in 100 can be won.", "About {count} deals in 100 can be won.", count
        )
    else:
        count = int(won // step) * step
        words = ngettext(
            "At least {count} deal in 100 can be won.", "At least {count} deals in 100 can be won.", count
        )
    return words.format(count=count) if count else ""


class Change(NamedTuple):
    heading: Message
    words: list[Message]


def changes(rules: Rules, relative: Rules) -> list[Change]:
    """What a player of the relative has to learn, part by part."""
    new, own = differences(rules, relative), sections(rules)
    found = [
        Change(section.heading, [words for point in section.points for words in point.words if words in new])
        for section in own
    ]
    gone = [each.heading for each in sections(relative) if each.heading not in dict(own)]
    return [each for each in found if each.words] + [Change(heading, []) for heading in gone]
