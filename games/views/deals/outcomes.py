"""How a player has fared with a day's dailies, and the text in which they share it."""

from typing import NamedTuple

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import ordinal
from django.http import HttpRequest
from django.urls import reverse
from django.utils.formats import date_format

from games.deals import daily
from games.leaderboard import rankings
from games.models import Daily, Game, Player, Win
from games.templatetags.pages import clock

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


class Outcome(NamedTuple):
    daily: Daily
    streak: daily.Streak  # as it stood on the daily's day
    game: Game | None  # the latest attempt
    win: Win | None  # the first, if made on the day
    place: rankings.Place | None

    @property
    def result(self) -> str:
        """The win, in words."""
        if not (win := self.win):
            return ""
        attempt = f", {ordinal(win.game.attempt)} try" if win.game.attempt > 1 else ""
        return f"{win.moves} moves in {clock(win.elapsed_ms)}{attempt}" + ", with help" * win.assisted

    @property
    def rank(self) -> str:
        """Empty unless there is somebody to rank against."""
        place = self.place
        return f"{ordinal(place.rank)} of {place.among:,}" if place and place.among > 1 else ""

    @property
    def shared_lines(self) -> str:
        mark = "✅"
        if self.place and self.place.rank < self.place.among and not self.place.entry.assisted:
            mark = MEDALS.get(self.place.rank, mark)
        days = f"🔥 {self.streak.current} days" if self.streak.current > 1 else ""
        standing = " · ".join(filter(None, [self.rank, days]))
        return f"{mark} {self.daily.name}: {self.result}" + (standing and f"\n{standing}")


def outcomes(player: Player, shown: list[Daily]) -> list[Outcome]:
    """The dailies must be of one day."""
    deals = [each.deal_id for each in shown]
    attempts = Game.objects.of(player).filter(deal__in=deals).order_by("attempt")
    games = {(game.deal_id, game.options): game for game in attempts}
    won = Win.objects.filter(player=player, daily__in=shown) if player.pk else Win.objects.none()
    wins = {win.deal_id: win for win in won.select_related("game", "daily").order_by("-pk")}
    streaks = daily.streaks(player, shown[0].day)
    found = []
    for each in shown:
        game, win = games.get((each.deal_id, each.options)), wins.get(each.deal_id)
        found.append(
            Outcome(each, streaks[each.rules], game, win, rankings.daily_place(win) if win else None)
        )
    return found


def share_text(request: HttpRequest, fared: list[Outcome]) -> str:
    """Empty until something is won. It names no card, move or deal."""
    if not (lines := [each.shared_lines for each in fared if each.win]):
        return ""
    first = fared[0].daily
    heading = f"🃏 {settings.SITE_NAME} daily, {date_format(first.day, 'j F Y')}"
    address = first.get_absolute_url() if len(fared) == 1 else reverse("daily-day", args=[first.day])
    return "\n".join([heading, *lines, f"Your turn: {request.build_absolute_uri(address)}"])
