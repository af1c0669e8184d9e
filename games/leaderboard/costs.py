"""What a player would lose by taking help with a deal, so that they can be asked first."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.deals import daily
from games.deals.policy import Access
from games.engine.catalogue import options_key
from games.models import Deal, Game, Win

from . import streaks


def cost_of_help(access: Access) -> str:
    """In words; empty if it costs nothing, as it does once it has been taken."""
    if access.deal.source == Deal.Source.CUSTOM or access.is_marked:
        return ""
    first = Game.objects.of(access.player).on(access.deal).filter(attempt=1).first()
    if first and (first.is_over or not first.is_ranked):
        return ""
    options = first.options if first else options_key(access.rules)
    wins, shown = _wins_at_stake(access, options, first), daily.of_deal(access.deal)
    if shown and shown.options == options and shown.day >= daily.today():
        if not wins:
            return _("Help costs your rank in this daily, but not its star.")
        words = ngettext(
            "Help costs your rank and your streak of {count} win, but not your star.",
            "Help costs your rank and your streak of {count} wins, but not your star.",
            wins,
        )
    elif first:
        words = ngettext(
            "Help with this deal ends your streak of {count} win.",
            "Help with this deal ends your streak of {count} wins.",
            wins,
        )
    else:
        words = ngettext(
            "Playing this deal with help will end your streak of {count} win.",
            "Playing this deal with help will end your streak of {count} wins.",
            wins,
        )
    return words.format(count=wins) if wins else ""


def _wins_at_stake(access: Access, options: str, game: Game | None) -> int:
    """The streak that this game would add to, if every unfinished game before it were left out."""
    streak = streaks.of(access.player, access.rules.key, options)
    if not streak.held_by or streak.held_by == game:
        return streak.current
    since = (
        Game.objects.of(access.player).ranked().filter(variant=access.rules.key, options=options, attempt=1)
    )
    since = since.filter(pk__gt=streak.held_by.pk, **({"pk__lt": game.pk} if game else {}))
    ended = since.exclude(status=Game.Status.PLAYING).exclude(win__assisted=False).order_by("pk").last()
    waiting = Win.objects.filter(game__in=since.filter(pk__gt=ended.pk if ended else 0), assisted=False)
    return waiting.count() + (0 if ended else streak.current)
