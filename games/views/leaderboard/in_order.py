"""Going through a game's deals by number."""

from itertools import islice
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.coach import verdict
from games.deals import dealing
from games.deals.policy import Access
from games.engine.catalogue import options_key
from games.leaderboard import progress
from games.models import Game, Player
from games.players import preferences
from games.solver import Verdict
from games.views.common.addresses import options_from
from games.views.common.forms import cleaned
from games.views.common.visitor import player_of

from .filters import DealNumberField

# Under the hardest options few deals can be won, so the search goes on over several requests.
PASSED_A_REQUEST = 25
NOT_WON = (Verdict.IMPOSSIBLE, Verdict.UNKNOWN)


def next_url(game: Game, number: int, **more: int) -> str:
    """For the first deal from this number on that the player will want, under the game's options."""
    query = {**QueryDict(game.query).dict(), "from": number, **more}
    return reverse("next-deal", args=[game.variant], query=query)


@require_safe
@never_cache
def next_deal(request: HttpRequest, variant: str) -> HttpResponse:
    """With Winnable only, a deal that nobody has checked is checked first, while the page waits."""
    options, player = options_from(variant, request.GET), player_of(request)
    rules, scoring_key = options
    like = Game(player=player, variant=variant, options=options_key(rules), scoring_key=scoring_key)
    form = forms.Form(request.GET)
    form.fields["from"] = DealNumberField()
    numbers = progress.unwon_from(player, rules, cleaned(form)["from"] or 1)
    has_passed, winnable = "passed" in request.GET, preferences.of(player)["winnable"]
    for passed, number in enumerate(numbers):
        game = _game_at(like, number)
        state = _checked(game) if winnable else ""
        if state == "checking" or passed == PASSED_A_REQUEST:
            again = next_url(game, number, **({"passed": 1} if has_passed else {}))
            response = render(request, "leaderboard/checking.html", {"game": game})
            response["Refresh"] = f"1; url={again}"
            return response
        if state not in NOT_WON:
            if has_passed and state == Verdict.WINNABLE:
                messages.info(
                    request, _("Winnable only is on, so this is the next deal that the coach has won.")
                )
            # So that there is no wait next time.
            for following in islice(numbers, int(winnable)):
                verdict.ask(Access.to(_game_at(game, following)))
            return redirect(game.deal_url)
        has_passed = True
    return redirect(options.new_deal_url)


def lobby_context(player: Player) -> dict[str, Any]:
    """For leaderboard/_continue.html."""
    if not (last := progress.left_off(player)):
        return {}
    numbers = progress.unwon_from(player, last.rules, (last.deal.number or 0) + 1)
    winnable = preferences.of(player)["winnable"]
    for number in islice(numbers, PASSED_A_REQUEST):
        game = _game_at(last, number)
        if not (winnable and verdict.tell(Access.to(game)).state in NOT_WON):
            return {"in_order": {"game": game, "url": next_url(game, number)}}
    return {}


def _game_at(like: Game, number: int) -> Game:
    """One with no row, that stands for the deal."""
    same = {name: getattr(like, name) for name in ("player", "variant", "options", "scoring_key")}
    return Game(**same, deal=dealing.numbered(like.rules, number))


def _checked(game: Game) -> str:
    verdict.ask(access := Access.to(game))
    return verdict.tell(access).state
