"""Finding winnable deals: at once when the pool lacks one, and ahead of need for opened games and dailies."""

from collections import Counter
from collections.abc import Callable
from datetime import date, timedelta
from functools import cache
from time import monotonic, thread_time
from typing import NamedTuple

from games.background import queues
from games.deals import daily
from games.engine import Rules
from games.engine.catalogue import GAMES, rules_from_key
from games.engine.newcomers import FIRST_GAMES
from games.models import Daily, Deal, DealAnalysis, Game, Job
from games.solver import Result, Verdict, odds
from games.solver.solving import folder_for

from . import difficulty, jobs, pool, searches

# Deals kept ready at each difficulty, for games among this many of the latest played, or asked about.
FOR_PLAYED, FOR_OPENED, LATEST = 6, 2, 100
# These are stocked before anyone comes.
MOST_PLAYED = [GAMES[key] for key in FIRST_GAMES[:3]]
DAILIES_AHEAD = 2
# A deal that takes longer than this is passed over.
GLANCE = searches.Allowance(0.4)
SECONDS_A_TRY, SECONDS_A_JOB = 0.3, 4
# Some games are seldom winnable. After this many tries that add nothing, one is left until a deal is played.
PATIENCE, URGENT_TRIES = 100, 10
# Once each difficulty has a deal, the rest are found at a pace that keeps a laptop's fan quiet.
REST_SECONDS, REST_FOR_EACH_SECOND_OF_WORK = 1, 2


class Shortfall(NamedTuple):
    deals: int
    has_empty_band: bool


def work(job: Job) -> None:
    rules, band = job.position.rules, job.question["band"]
    if "unrated" in job.answer:
        _rate(DealAnalysis.objects.get(pk=job.answer["unrated"]))
        return
    searches.compile_for(rules)
    began, found = thread_time(), _try_for_pool(rules, job.question["secret"])
    if found and not band:
        job.answer["unrated"] = found.pk
        raise jobs.Later(queues.long)
    if not (found and _rate(found) == band):
        job.answer["seconds"] = job.answer.get("seconds", 0) + thread_time() - began
        if job.answer["seconds"] < SECONDS_A_JOB:
            raise jobs.Later(queues.steady)


class Supplier:
    """Works ahead of need, a short step at a time, and rests once there is enough."""

    def __init__(self) -> None:
        self._tries: Counter[tuple[Rules, object]] = Counter()
        self.rests_until = 0.0

    def step(self) -> bool:
        """Do the most pressing work. False if there is none."""
        self.rests_until = monotonic() + REST_SECONDS
        shortfalls, dailies = _shortfalls(), _missing_dailies()
        # A need includes its shortfall, so tries are counted afresh after each gain.
        self._tries = tries = Counter({need: self._tries[need] for need in [*shortfalls, *dailies]})
        short = [need for need in shortfalls if tries[need] < PATIENCE]
        urgent = [need for need in short if need[1].has_empty_band and tries[need] < URGENT_TRIES]
        if not urgent:
            for key in FIRST_GAMES:
                _load(GAMES[key])
        missing = next((need for need in dailies if tries[need] < PATIENCE), None)
        began, rest = monotonic(), 0
        if not urgent and missing:
            tries[missing] += 1
            _try_for_daily(*missing)
        elif urgent or not _check_a_daily():
            if not short:
                return False
            need = min(urgent or short, key=lambda need: (tries[need] - need[1].deals, folder_for(need[0])))
            tries[need] += 1
            if found := _try_for_pool(need[0], secret=False):
                _rate(found)
            rest = 0 if urgent else REST_FOR_EACH_SECOND_OF_WORK
        self.rests_until = monotonic() + rest * min(monotonic() - began, 1)
        return True


@cache
def share_the_first_start() -> None:
    """The general search is slow to compile. While this process does that, another stocks the other games."""
    for rules in filter(folder_for, MOST_PLAYED):
        if not pool.stock()[rules, "easy"]:
            pool.ask(rules, "easy", rules.hides_cards)


@cache
def _load(rules: Rules) -> None:
    searches.compile_for(rules)
    odds.warm_up_odds(rules)


def _shortfalls() -> list[tuple[Rules, Shortfall]]:
    wanted, stock, found = dict[Rules, int](), pool.stock(), []
    for model, count in ((Job, FOR_OPENED), (Game, FOR_PLAYED)):
        latest = model.objects.order_by("-pk").values_list("variant", "options")[:LATEST]
        wanted |= {rules_from_key(*each): count for each in set(latest)}
    for rules, count in (wanted | dict.fromkeys(MOST_PLAYED, FOR_PLAYED)).items():
        bands = DealAnalysis.Difficulty.values if difficulty.has_bands(rules) else [""]
        held = [min(stock[rules, band], count) for band in bands]
        if deals := count * len(held) - sum(held):
            found.append((rules, Shortfall(deals, not all(held))))
    return found


def _missing_dailies() -> list[tuple[Rules, date]]:
    days = [daily.today() + timedelta(days=ahead) for ahead in range(DAILIES_AHEAD + 1)]
    return [(rules, day) for day in days for rules in daily.unfixed(day)]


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


def _try_for_daily(rules: Rules, day: date) -> None:
    if found := winnable_among(rules, lambda: daily.candidate(rules)):
        searches.keep_deal(found[0].opening(rules), 0, found[1])
        daily.fix(day, rules, found[0], checked=True)


def _try_for_pool(rules: Rules, secret: bool) -> DealAnalysis | None:
    if not (found := winnable_among(rules, lambda: pool.any_deal(rules, secret))):
        return None
    deal, result = found
    address = {"number": deal.number} if deal.number else {"token": deal.slug}
    kept = searches.keep_deal(deal.opening(rules), 0, result, rated=False)
    DealAnalysis.objects.filter(pk=kept.pk).update(is_fresh=True, **address)
    return kept


def _rate(found: DealAnalysis) -> str:
    """This can take longer than finding the deal, which is offered meanwhile."""
    band = difficulty.of_deal(found.position)
    DealAnalysis.objects.filter(pk=found.pk).update(difficulty=band)
    return band


def winnable_among(rules: Rules, candidate: Callable[[], Deal]) -> tuple[Deal, Result] | None:
    """One try: the first candidate that is won, if that is soon."""
    searches.compile_for(rules)
    deadline = thread_time() + SECONDS_A_TRY
    while thread_time() < deadline:
        deal = candidate()
        if (result := searches.search(deal.opening(rules), GLANCE)).verdict is Verdict.WINNABLE:
            return deal, result
    return None
