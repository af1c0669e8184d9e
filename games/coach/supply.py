"""Finding winnable deals ahead of need, for the pool and the dailies. It rests once there are enough."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta
from time import monotonic
from typing import NamedTuple

from games.deals import daily
from games.engine import Position, Rules
from games.engine.catalogue import GAMES, every_rules, options_key
from games.models import Daily, DealAnalysis, Game, Job
from games.solver import Verdict, odds

from . import difficulty, pool, searches

# Deals kept ready at each difficulty.
FOR_COMMON_OPTIONS, FOR_OTHER_OPTIONS, SHUFFLES = 6, 2, 1
DAILIES_AHEAD = 2
# After this many tries in a row that add nothing, a daily is left, and a shelf until a deal of it is played.
PATIENCE = 40
# FreeCell with no cells wins about one deal in 500, and most others within a few.
CANDIDATES_A_TRY, SECONDS_A_TRY = 300, 1
# A deal that takes longer than this is passed over.
GLANCE = searches.Allowance(0.4)
REST_SECONDS = 1
# Once each game has a deal, the rest are found at a pace that keeps a laptop's fan quiet.
REST_FOR_EACH_SECOND_OF_WORK = 2
# What people have opened is judged by this many of the latest games and questions.
LATEST = 100


class Shelf(NamedTuple):
    rules: Rules
    is_secret: bool  # shuffles, not numbered deals


class Supplier:
    def __init__(self) -> None:
        self._misses: Counter[tuple[Shelf, tuple[int, ...]]] = Counter()
        self._tries: Counter[tuple[date, Rules]] = Counter()
        self._warmed: set[str] = set()
        self._rests_until = 0.0

    def is_due(self) -> bool:
        return monotonic() >= self._rests_until

    def step(self) -> bool:
        """Do the most pressing work. False if there is none."""
        began, self._rests_until = monotonic(), float("inf")
        rest: float | None = None
        try:
            rest = self._work()
        finally:
            pause = REST_SECONDS if rest is None else rest * min(monotonic() - began, SECONDS_A_TRY)
            self._rests_until = monotonic() + pause
        return rest is not None

    def _work(self) -> float | None:
        """Returns how long to rest for each second spent."""
        opened, stock = _opened(), pool.stock()
        held = {
            shelf: tuple(
                stock[shelf.rules.key, options_key(shelf.rules), shelf.is_secret, band]
                for band in _bands(shelf.rules)
            )
            for rules in every_rules()
            for shelf in (Shelf(rules, rules.hides_cards), Shelf(rules, True))
        }
        self._misses = Counter({each: self._misses[each] for each in held.items()})
        wanted = {shelf: _wanted(shelf, opened) for shelf in held}
        short = [s for s in held if min(held[s]) < wanted[s] and self._misses[s, held[s]] < PATIENCE]

        def need(shelf: Shelf) -> float:
            """The lowest is filled first: the emptiest, for its share of play."""
            is_opened = (shelf.rules.key, options_key(shelf.rules)) in opened
            return (
                (sum(held[shelf]) + 0.5 + self._misses[shelf, held[shelf]] / 4)
                / wanted[shelf] ** 2
                / (1 + 9 * is_opened)
            )

        # A first deal of each common kind, then the dailies, then the rest.
        shelf = min(short, key=need, default=None)
        is_urgent = bool(shelf and wanted[shelf] == FOR_COMMON_OPTIONS and not any(held[shelf]))
        if not is_urgent and _check_a_daily():
            return 0
        if not is_urgent and (
            missing := next((d for d in _missing_dailies() if self._tries[d] < PATIENCE), None)
        ):
            self._tries[missing] += 1
            _try_for_daily(*missing)
            return 0
        if not is_urgent and (cold := next((key for key in GAMES if key not in self._warmed), None)):
            searches.compile_for(GAMES[cold])
            odds.warm_up_odds(GAMES[cold])
            self._warmed.add(cold)
            return 0
        if not shelf:
            return None
        self._misses[shelf, held[shelf]] += 1
        _try_for_pool(shelf, dict(zip(_bands(shelf.rules), held[shelf], strict=True)), wanted[shelf])
        return 0 if is_urgent else REST_FOR_EACH_SECOND_OF_WORK


def _bands(rules: Rules) -> list[str]:
    return list(DealAnalysis.Difficulty.values) if difficulty.has_bands(rules) else [""]


def _opened() -> set[tuple[str, str]]:
    latest = (
        model.objects.order_by("-pk").values_list("variant", "options")[:LATEST] for model in (Game, Job)
    )
    return {each for rows in latest for each in rows}


def _wanted(shelf: Shelf, opened: set[tuple[str, str]]) -> int:
    is_common = shelf.rules in daily.kinds() or (shelf.rules.key, options_key(shelf.rules)) in opened
    if shelf.is_secret and not shelf.rules.hides_cards:
        return SHUFFLES * is_common
    return FOR_COMMON_OPTIONS if is_common else FOR_OTHER_OPTIONS


def _missing_dailies() -> Iterator[tuple[date, Rules]]:
    days = [daily.today() + timedelta(days=ahead) for ahead in range(DAILIES_AHEAD + 1)]
    return ((day, rules) for day in days for rules in daily.unfixed(day))


def _check_a_daily() -> bool:
    """Look at one that a visitor fixed before a worker could. False if there is none left to look at."""
    for each in Daily.objects.not_ended().filter(checked=False).select_related("deal"):
        opening = each.deal.opening(each.rules)
        is_new = not searches.of_deal(opening)
        if searches.analyse_deal(opening).verdict == Verdict.WINNABLE:
            Daily.objects.filter(pk=each.pk).update(checked=True)
        if is_new:
            return True
    return False


def _try_for_daily(day: date, rules: Rules) -> None:
    candidate = daily.candidate(rules)
    if analysed_if_won(candidate.opening(rules)):
        daily.fix(day, rules, candidate, checked=True)


def _try_for_pool(shelf: Shelf, held: dict[str, int], wanted: int) -> None:
    rules = shelf.rules
    searches.compile_for(rules)
    deadline = monotonic() + SECONDS_A_TRY
    for _ in range(CANDIDATES_A_TRY):
        deal = pool.any_deal(rules, shelf.is_secret)
        if analysis := analysed_if_won(deal.opening(rules)):
            address = {"token": deal.slug} if shelf.is_secret else {"number": deal.number}
            is_fresh = held[analysis.difficulty] < wanted
            DealAnalysis.objects.filter(pk=analysis.pk).update(**address, is_fresh=is_fresh)
            return
        if monotonic() > deadline:
            return


def analysed_if_won(opening: Position) -> DealAnalysis | None:
    result = searches.search(opening, GLANCE)
    return searches.keep_deal(opening, 0, result) if result.verdict is Verdict.WINNABLE else None
