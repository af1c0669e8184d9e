"""The list of solved deals, and a deal's ranking."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.deals import daily, policy
from games.engine.catalogue import options_key, options_label
from games.leaderboard import rankings
from games.leaderboard.paging import Order
from games.models import Deal, SolvedDeal, Win
from games.play.table import board_view
from games.views.common.addresses import deal_from, options_from
from games.views.common.forms import cleaned
from games.views.common.visitor import player_of

from .filters import EntryFilter, SolvedFilter, chosen_game, chosen_page


@require_safe
@never_cache
def solved_deals(request: HttpRequest) -> HttpResponse:
    variant = chosen_game(request)
    form = SolvedFilter(request.GET, variant)
    context: dict[str, Any] = {"form": form, "variant": variant}
    if form.is_valid():
        context["page"] = chosen_page(request, form.solved_deals(), form.order)
        context["is_filtered"] = any(
            value not in ("", None, "newest") for value in form.cleaned_data.values()
        )
    return render(request, "leaderboard/solved.html", context, status=400 if form.errors else 200)


@require_safe
@never_cache
def deal_ranking(request: HttpRequest, variant: str, source: str, slug: str) -> HttpResponse:
    rules = options_from(variant, request.GET).rules
    deal, options = deal_from(rules, source, slug), options_key(rules)
    policy.require_visible(deal)
    context = entries_context(request, deal, lambda *asked: rankings.deal_entries(deal, options, *asked))
    solved = SolvedDeal.objects.filter(deal=deal.pk).select_related("deal").order_by("options", "assisted")
    context |= {
        "deal": deal,
        "rules": rules,
        "options_label": options_label(rules),
        "play_url": deal.url(options),
        "board_view": board_view(deal.opening(rules)),
        "daily": daily.of_deal(deal),
        "others": [
            each for each in solved if (each.options, each.assisted) != (options, context["assisted"])
        ],
    }
    return render(request, "leaderboard/ranking.html", context)


def entries_context(
    request: HttpRequest, deal: Deal, entries: Callable[[bool, Order], QuerySet[Win]]
) -> dict[str, Any]:
    """For leaderboard/_entries.html. `entries` is told whether assisted wins are wanted, and the order."""
    asked, visitor = cleaned(EntryFilter(request.GET)), player_of(request)
    assisted, by_time = asked["assisted"] == "yes", asked["sort"] == "time"
    order = rankings.BY_TIME if by_time else rankings.BY_MOVES
    rows = entries(assisted, order).select_related("player", "game")
    page = chosen_page(request, rows, order)
    if visitor.pk and page.rows:
        page.add_own(rankings.row_of(visitor.pk, rows, deal=deal.pk), rows, order)
    return {"assisted": assisted, "by_time": by_time, "page": page}
