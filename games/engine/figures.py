"""What has been measured of each game: figures.json, which `python -m tests.benchmarks.figures` writes."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from .catalogue import every_rules, full_key
from .rules import Rules

FILE = Path(__file__).with_suffix(".json")


@cache
def _by_rules() -> dict[Rules, dict[str, Any]]:
    stored = json.loads(FILE.read_text())
    return {rules: stored.get(full_key(rules), {}) for rules in every_rules()}


def measured(rules: Rules, part: str) -> dict[str, Any]:
    """One part of the figures of exactly these rules. Empty if it has not been measured."""
    found: dict[str, Any] = _by_rules().get(rules, {}).get(part, {})
    return found
