"""Seeded games of release 1.1.0's eight, told only through names that every release has.

`python tests/engine/release_games.py`, with that release first on the path, wrote release_games.json.
"""

import json
import random
import sys
from hashlib import sha256

from games.engine import autoplay, deal, legal_moves, play
from games.engine.catalogue import every_rules, options_key
from games.formats import write_board, write_moves
from games.formats.snapshot import pack

EIGHT = ("freecell", "klondike", "spider", "pyramid", "tripeaks", "bakers-game", "eight-off", "forty-thieves")


def record(rules, seed):
    """Board text, snapshot, legal moves and autoplay, at each step of a random game."""
    chance = random.Random(seed)
    position = deal(rules, chance.randint(1, 2 ** chance.choice((20, 32, 33)) - 1))
    for _ in range(120):
        moves = legal_moves(position)
        texts = [write_moves([move], position) for move in moves]
        yield write_board(position), pack(position), texts
        if not moves:
            return
        move = chance.choices(moves, [8 if text[-1] == "h" else 1 for text in texts])[0]
        position = play(position, move)
        settled, automatic = autoplay(position, move)
        yield write_moves(automatic, position)
        position = settled if seed % 3 else position


def digests(games):
    return {
        f"{rules.key}?{options_key(rules)}": [
            sha256(repr(list(record(rules, seed))).encode()).hexdigest()[:8] for seed in range(games)
        ]
        for rules in every_rules()
        if rules.key in EIGHT
    }


if __name__ == "__main__":
    found = digests(int(sys.argv[1]) if sys.argv[1:] else 4)
    print(
        "{\n" + ",\n".join(f"  {json.dumps(key)}: {json.dumps(found[key])}" for key in sorted(found)) + "\n}"
    )
