"""How often deals can be won, for the pages of rules: python -m tests.benchmarks.winnable [DEALS]"""

import sys

from games.engine.catalogue import every_rules, options_key
from games.solver.survey import survey

FIRST, STATES = 200_001, 400_000


def main(deals=200):
    for rules in every_rules():
        # The games with cells are quick, and some are nearly always or never won.
        found = survey(rules, range(FIRST, FIRST + deals * (5 if rules.cells else 1)), STATES)
        won, undecided = (100 * count / found.deals for count in (found.winnable, len(found.unknown)))
        print(f'    ("{rules.key}", "{options_key(rules)}"): ({won:.1f}, {undecided:.1f}),', flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
