"""The list of solved deals, and a deal's ranking."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.coach import verdict
from games.deals import daily, policy
from games.engine.catalogue import options_key, options_label
from games.engine.deals import LAST_DEAL
from games.leaderboard import rankings, turnout
from games.leaderboard.paging import Order
from games.models import Deal, SolvedDeal, Win
from games.play.table import board_view
from games.views.common.addresses import deal_from, options_from
from games.views.common.forms import cleaned
from games.views.common.visitor import player_of

from . import comparing, downloads
from .filters import EntryFilter, SolvedFilter, chosen_game, chosen_page


@require_safe
@never_cache
def solved_deals(request: HttpRequest, download: bool = False) -> HttpResponse:
    variant = chosen_game(request)
    form = SolvedFilter(request.GET, variant)
    context: dict[str, Any] = {"form": form, "variant": variant}
    if form.is_valid():
        if download:
            return downloads.solved_file(form.solved_deals(), form.order)
        context["page"] = chosen_page(request, form.solved_deals(), form.order)
        context["is_filtered"] = any(
            value not in ("", None, "newest") for value in form.cleaned_data.values()
        )
    return render(request, "leaderboard/solved.html", context, status=400 if form.errors else 200)


@require_safe
@never_cache
def deal_ranking(
    request: HttpRequest, variant: str, source: str, slug: str, download: bool = False
) -> HttpResponse:
    rules = options_from(variant, request.GET).rules
    deal, options = deal_from(rules, source, slug), options_key(rules)
    policy.require_visible(deal)
    assisted, order = chosen_entries(request)
    rows, opening = rankings.deal_entries(deal, options, assisted, order), deal.opening(rules)
    if download:
        return downloads.entries_file(rows, order, f"{variant}-{deal.slug}")
    solved = (
        SolvedDeal.objects.filter(deal=deal.pk)
        .select_related("deal", "fewest__player")
        .order_by("options", "assisted")
    )
    verdict.ask(access := policy.Access(player_of(request), deal, rules))
    shown, context = daily.of_deal(deal), entries_context(request, deal, rows)
    context |= {
        "deal": deal,
        "rules": rules,
        "options_label": options_label(rules),
        "play_url": deal.url(options),
        "board_view": board_view(opening),
        "daily": shown if shown and shown.day <= daily.last_day() else None,
        "facts": (facts := verdict.tell(access)),
        "analysis": facts.analysis,
        "turnout": turnout.of(deal, options),
        "choices": comparing.menus(player_of(request), deal, options, context["page"], solved),
        "before": _neighbour(deal, options, -1),
        "after": _neighbour(deal, options, 1),
        "others": [each for each in solved if (each.options, each.assisted) != (options, assisted)],
    }
    return render(request, "leaderboard/ranking.html", context)


def _neighbour(deal: Deal, options: str, step: int) -> dict[str, Any] | None:
    if not deal.number or not 1 <= (number := deal.number + step) <= LAST_DEAL:
        return None
    url = reverse("ranking-number", args=[deal.variant, number]) + (options and "?" + options)
    return {"number": number, "url": url}


def chosen_entries(request: HttpRequest) -> tuple[bool, Order]:
    """Whether the wins with help are wanted, and their order."""
    asked = cleaned(EntryFilter(request.GET))
    return asked["assisted"] == "yes", rankings.BY_TIME if asked["sort"] == "time" else rankings.BY_MOVES


def entries_context(request: HttpRequest, deal: Deal, rows: QuerySet[Win]) -> dict[str, Any]:
    """For leaderboard/_entries.html."""
    (assisted, order), visitor = chosen_entries(request), player_of(request)
    rows = rows.select_related("player", "game")
    page = chosen_page(request, rows, order)
    if visitor.pk and page.rows:
        page.add_own(rankings.row_of(visitor.pk, rows, deal=deal.pk), rows, order)
    return {"assisted": assisted, "by_time": order == rankings.BY_TIME, "page": page}
