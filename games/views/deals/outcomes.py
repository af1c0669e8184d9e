"""How a player has fared with a day's dailies, and the text in which they share it."""

from typing import NamedTuple

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import intcomma
from django.http import HttpRequest
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.leaderboard import rankings
from games.models import Daily, Game, Player, Win
from games.templatetags.pages import clock, nth

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


class Outcome(NamedTuple):
    daily: Daily
    game: Game | None  # the latest attempt
    win: Win | None  # the first
    place: rankings.Place | None

    @property
    def result(self) -> str:
        if not (win := self.win):
            return ""
        words = ngettext("{count} move in {time}", "{count} moves in {time}", win.moves)
        return words.format(count=win.moves, time=clock(win.elapsed_ms))

    @property
    def rank(self) -> str:
        """Empty unless there is somebody to rank against."""
        if not (place := self.place) or place.among < 2:
            return ""
        return _("{place} of {players}").format(place=nth(place.rank), players=intcomma(place.among))

    def shared_line(self, win: Win) -> str:
        mark = (
            MEDALS.get(self.place.rank, "⭐") if self.place and self.place.rank < self.place.among else "⭐"
        )
        attempt = _("attempt {number}").format(number=win.game.attempt) if win.game.attempt > 1 else ""
        facts = [self.daily.name, self.result, attempt, _("with help") if win.assisted else "", self.rank]
        return f"{mark} {' · '.join(filter(None, facts))}"


def outcomes(player: Player, shown: list[Daily]) -> list[Outcome]:
    attempts = Game.objects.of(player).filter(deal__in=[each.deal_id for each in shown]).order_by("attempt")
    games = {(game.deal_id, game.options): game for game in attempts}
    won = Win.objects.filter(player=player, daily__in=shown) if player.pk else Win.objects.none()
    wins = {win.deal_id: win for win in won.select_related("game", "daily").order_by("-pk")}
    found = []
    for each in shown:
        game, win = games.get((each.deal_id, each.options)), wins.get(each.deal_id)
        found.append(Outcome(each, game, win, rankings.daily_place(win) if win else None))
    return found


def share_text(request: HttpRequest, fared: list[Outcome], days_running: int) -> str:
    """Empty until something is won. It names no card, move or deal."""
    if not (lines := [each.shared_line(each.win) for each in fared if each.win]):
        return ""
    if days_running > 1:
        words = ngettext("{count} day running", "{count} days running", days_running)
        lines.append("🔥 " + words.format(count=days_running))
    first = fared[0].daily
    heading = _("{site} daily, {date}").format(
        site=settings.SITE_NAME, date=date_format(first.day, _("j F Y"))
    )
    address = first.get_absolute_url() if len(fared) == 1 else reverse("daily-day", args=[first.day])
    invitation = _("Your turn: {address}").format(address=request.build_absolute_uri(address))
    return "\n".join([f"🃏 {heading}", *lines, invitation])
