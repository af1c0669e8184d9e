"""The deals of each day. A day is the visitor's own; in the worker it is UTC's."""

import secrets
from datetime import date, datetime, time, timedelta

from django.db import transaction
from django.db.models import Min
from django.utils import timezone

from games.engine import Rules
from games.engine.catalogue import options_key
from games.engine.dailies import featured, regulars
from games.models import Daily, Deal

from . import dealing

# Beyond the numbers that New deal draws from, so that nobody has met a daily before its day.
NUMBERS = range(dealing.RANDOM_NUMBERS + 1, 2**31)
ONE_DAY = timedelta(days=1)


def kinds() -> list[Rules]:
    """The rules that have a daily every day."""
    return regulars()


def today() -> date:
    return timezone.localdate()


def last_day() -> date:
    """The latest that the visitor may open: a link from a friend further east works once UTC is there."""
    return max(today(), timezone.now().date())


def first_day() -> date:
    """The site's first month can be played from its start, so that it has a trophy too."""
    earliest = Daily.objects.aggregate(day=Min("day"))["day"]
    return min(earliest or today(), today()).replace(day=1)


def time_to_next() -> timedelta:
    return timezone.make_aware(datetime.combine(today() + ONE_DAY, time())) - timezone.now()


def candidate(rules: Rules) -> Deal:
    """A deal that nobody has played and nobody can predict, with no row yet."""
    if rules.hides_cards:
        return dealing.secret_shuffle(rules, dealing.random_token())
    while (deal := dealing.numbered(rules, secrets.choice(NUMBERS))).pk:
        pass
    return deal


@transaction.atomic
def fix(day: date, rules: Rules, deal: Deal, checked: bool) -> Daily:
    """Make this the day's deal, unless the day has one. Returns the daily that stands."""
    contents = {"deal": lambda: dealing.stored(deal), "checked": checked}
    return Daily.objects.get_or_create(contents, day=day, variant=rules.key, options=options_key(rules))[0]


def unfixed(day: date) -> list[Rules]:
    """The rules whose deal for this day has not been chosen."""
    return _lacking(day, [each.rules for each in Daily.objects.filter(day=day)])


def of_day(day: date) -> list[Daily]:
    """The featured game, then `kinds`. They are fixed now if need be; a later day's are never given."""
    if day > last_day():
        return []
    found = list(Daily.objects.filter(day=day).select_related("deal"))
    if (lacking := _lacking(day, [each.rules for each in found])) and day >= first_day():
        found += [fix(day, rules, candidate(rules), checked=False) for rules in lacking]
    places = {rules: place for place, rules in enumerate(kinds())}
    return sorted(found, key=lambda each: places.get(each.rules, -1))


def of_deal(deal: Deal) -> Daily | None:
    """The daily that this deal is or was."""
    found = Daily.objects.filter(deal=deal).first() if deal.pk else None
    return found if found and found.has_begun else None


def _lacking(day: date, fixed: list[Rules]) -> list[Rules]:
    wanted = kinds()
    # New games change whose turn it is, but a day keeps the game that it has featured.
    if all(rules in wanted for rules in fixed) and (extra := featured(day)):
        wanted = [*wanted, extra]
    return [rules for rules in wanted if rules not in fixed]
