"""Finding winnable deals ahead of need, for the pool and the dailies. It rests once there are enough."""

from collections import Counter
from datetime import date, timedelta
from time import process_time, sleep
from typing import NoReturn

from games.deals import daily, dealing
from games.engine import Position, Rules, deal
from games.engine.catalogue import GAMES, every_rules, options_key
from games.models import Daily, Rating
from games.solver import Verdict

from . import pool, presence, searches
from .worker import repeat

# Deals kept ready at each difficulty.
FOR_COMMON_OPTIONS, FOR_OTHER_OPTIONS = 6, 2
COMMON_OPTIONS = ("", "draw=3")
DAILIES_AHEAD = 2
# After this many tries in a row that add nothing, a choice of options is left until a deal of it is taken.
PATIENCE = 40
# FreeCell with no cells wins about one deal in 500.
CANDIDATES_A_TRY = 300
# A deal that takes longer than this is passed over.
GLANCE = searches.Allowance(0.4)
REST_SECONDS = 1
# Once each common game has a deal, the rest are found at a pace that keeps a laptop's fan quiet.
REST_FOR_EACH_SECOND_OF_WORK = 2


def wanted(rules: Rules) -> int:
    return FOR_COMMON_OPTIONS if options_key(rules) in COMMON_OPTIONS else FOR_OTHER_OPTIONS


class Scout:
    def __init__(self) -> None:
        self._rules = list(every_rules())
        self._misses: Counter[tuple[Rules, tuple[int, ...]]] = Counter()
        self._is_urgent = False

    def run(self) -> NoReturn:
        repeat(self.catch_up, REST_SECONDS)

    def catch_up(self) -> None:
        began = process_time()
        while self.step():
            if not self._is_urgent:
                sleep((process_time() - began) * REST_FOR_EACH_SECOND_OF_WORK)
            began = process_time()

    def step(self) -> bool:
        """Do the most pressing work, if there is any. A game waits until the coach has compiled it."""
        games, stock = presence.compiled_games(), pool.stock()
        shelves = {
            rules: tuple(stock[rules.key, options_key(rules), band] for band in Rating.Difficulty.values)
            for rules in self._rules
            if rules.key in games
        }
        self._misses = Counter({each: self._misses[each] for each in shelves.items()})
        short = [
            r for r, held in shelves.items() if min(held) < wanted(r) and self._misses[r, held] < PATIENCE
        ]
        # A first deal of each common kind, then the dailies, then whatever is emptiest for its share of play.
        rules = min(short, key=lambda r: (sum(shelves[r]) + 0.5) / wanted(r) ** 2, default=None)
        self._is_urgent = bool(rules and wanted(rules) == FOR_COMMON_OPTIONS and not any(shelves[rules]))
        if not self._is_urgent and (missing := _missing_daily(games)):
            _try_for_daily(*missing)
            return True
        if rules:
            self._misses[rules, shelves[rules]] += 1
            _try_for_pool(rules, dict(zip(Rating.Difficulty.values, shelves[rules], strict=True)))
        return rules is not None


def _missing_daily(games: set[str]) -> tuple[date, Rules] | None:
    fixed = set(Daily.objects.not_ended().values_list("day", "variant"))
    days = [daily.today() + timedelta(days=ahead) for ahead in range(DAILIES_AHEAD + 1)]
    needed = ((day, rules) for day in days for key, rules in GAMES.items() if key in games)
    return next(((day, rules) for day, rules in needed if (day, rules.key) not in fixed), None)


def _try_for_daily(day: date, rules: Rules) -> None:
    candidate = daily.candidate(rules)
    if _rated_if_won(candidate.opening(rules)):
        daily.fix(day, rules, candidate, checked=True)


def _try_for_pool(rules: Rules, held: dict[str, int]) -> None:
    for _ in range(CANDIDATES_A_TRY):
        number = dealing.random_number()
        if rating := _rated_if_won(deal(rules, number)):
            is_fresh = held[rating.difficulty] < wanted(rules)
            Rating.objects.filter(pk=rating.pk).update(number=number, is_fresh=is_fresh)
            return


def _rated_if_won(opening: Position) -> Rating | None:
    result = searches.search(opening, GLANCE, _never_pause)
    return (
        searches.keep_rating(opening, 0, result, _never_pause) if result.verdict is Verdict.WINNABLE else None
    )


def _never_pause() -> None:
    """The scout has a process of its own, and the system makes it give way."""
