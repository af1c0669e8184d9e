"""Counting what visitors have spent: in Redis, shared by all nodes, or else in this process."""

import logging
import time
from datetime import timedelta
from functools import cache

from throttled import BaseStore, MemoryStore, RedisStore, Throttled, per_duration
from throttled.exceptions import StoreUnavailableError

logger = logging.getLogger(__name__)

# The least recently seen are forgotten first.
MOST_REMEMBERED = 50_000
REDIS_WAIT_SECONDS = 0.25
REDIS_RETRY_SECONDS = 5


class Allowances:
    def __init__(self, redis_url: str) -> None:
        waits = dict.fromkeys(["SOCKET_TIMEOUT", "SOCKET_CONNECT_TIMEOUT"], REDIS_WAIT_SECONDS)
        self.shared = RedisStore(redis_url, waits) if redis_url else None
        self.own = MemoryStore(options={"MAX_SIZE": MOST_REMEMBERED})
        self.shared_is_lost_until = 0.0
        self.throttle = cache(_throttle)

    def spend(self, key: str, allowance: int, period: timedelta) -> float:
        """Take one from an allowance and return 0, or return the seconds until there is one to take."""
        if self.shared and time.monotonic() >= self.shared_is_lost_until:
            try:
                wait = self._spend_in(self.shared, key, allowance, period)
                # A longer wait than for one to come back means that Redis's clock has been set back.
                if wait <= period.total_seconds() / allowance + 1:
                    return wait
            except StoreUnavailableError as error:
                logger.warning("Redis is lost, so this process counts alone: %s", error.__cause__)
                self.shared_is_lost_until = time.monotonic() + REDIS_RETRY_SECONDS
        return self._spend_in(self.own, key, allowance, period)

    def _spend_in(self, store: BaseStore, key: str, allowance: int, period: timedelta) -> float:
        result = self.throttle(store, allowance, period).limit(key)
        return result.state.retry_after if result.limited else 0


def _throttle(store: BaseStore, allowance: int, period: timedelta) -> Throttled:
    return Throttled(using="gcra", quota=per_duration(period, allowance), store=store, key_prefix="cardsite")
