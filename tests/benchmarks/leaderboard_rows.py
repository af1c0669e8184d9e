"""A made-up leaderboard of any size, written straight to the tables: a million games take days to play.

Each player has won the popular deal and, on average, nine others. The last player is a regular, who
has the same wins at any size from 10,000 up.
"""

import hashlib
import random
from datetime import timedelta
from itertools import product

from django.core.management.color import no_style
from django.db import connection, transaction
from django.utils import timezone

from games.engine import shuffled
from games.engine.catalogue import GAMES, every_rules, options_key
from games.formats.snapshot import pack_cards
from games.leaderboard.weeks import this_week
from games.models import Deal, Game, Player, Standing, Win

POPULAR = "/leaderboard/freecell/1/"
REGULARS_WINS = 500
RESULT = ["assisted", "moves", "par", "elapsed_ms", "won_at"]
SUMMARIES = [
    """
    INSERT INTO games_solveddeal (deal_id, options, assisted, variant, number, players, last_won_at,
        fewest_id, moves, fastest_id, elapsed_ms)
    SELECT deal_id, options, assisted, games_deal.variant, number, players, latest,
        fewest, moves, fastest, elapsed_ms
    FROM games_deal JOIN (
        SELECT deal_id, options, assisted, COUNT(*) AS players, MAX(won_at) AS latest,
            MIN(moves * 10000000000 + id) % 10000000000 AS fewest, MIN(moves) AS moves,
            MIN(elapsed_ms * 10000000000 + id) % 10000000000 AS fastest, MIN(elapsed_ms) AS elapsed_ms
        FROM games_win GROUP BY deal_id, options, assisted
    ) AS summary ON deal_id = games_deal.id
    """,
    """
    INSERT INTO games_solvedcount (player_id, variant, assisted, deals, reached)
    SELECT player_id, variant, assisted, COUNT(*), MAX(games_win.id)
    FROM games_win GROUP BY player_id, variant, assisted
    """,
    """
    INSERT INTO games_solvedcount (player_id, variant, assisted, deals, reached)
    SELECT player_id, '', assisted, COUNT(*), MAX(id) FROM games_win GROUP BY player_id, assisted
    """,
]


def token_of(player):
    """The guest cookie of the player with this id."""
    return f"{player:032}"


def insert(usual, names, rows):
    """Rows that give the fields in `names`, and are like the instance `usual` in the rest."""
    others = [field for field in usual._meta.concrete_fields if field.attname not in (*names, "id")]
    same = [field.get_db_prep_save(field.pre_save(usual, True), connection) for field in others]
    columns = [f'"{name}"' for name in (*names, *(field.column for field in others))]
    places = ", ".join(["%s"] * len(columns))
    sql = f"INSERT INTO {usual._meta.db_table} ({', '.join(columns)}) VALUES ({places})"
    with connection.cursor() as cursor:
        cursor.executemany(sql, ((*row, *same) for row in rows))


@transaction.atomic
def fill(wins):
    chance, now, players, deals = random.Random(4), timezone.now(), wins // 10, wins // 2
    # FreeCell, the first, needs deals enough for its regular player.
    variants = list(GAMES)[:8]
    cards = {key: pack_cards(shuffled(1, rules.decks)) for key, rules in GAMES.items()}
    options = {key: [options_key(rules) for rules in every_rules() if rules.key == key] for key in GAMES}

    def variant(deal):
        return variants[(deal - 1) % len(variants)]

    pairs = {(player, 1) for player in range(1, players + 1)}
    pairs |= {(players, 1 + len(variants) * n) for n in range(min(REGULARS_WINS, wins // 20))}
    while len(pairs) < wins:
        pairs.add((1 + int((players - 1) * chance.random() ** 3), chance.randint(2, deals)))
    played = [
        (
            pk,
            player,
            deal,
            chance.choice(options[variant(deal)]) if chance.random() < 0.2 and deal > 1 else "",
        )
        for pk, (player, deal) in enumerate(chance.sample(sorted(pairs), wins), 1)
    ]

    def result(pk):
        won_at = connection.ops.adapt_datetimefield_value(now - timedelta(days=730) * (1 - pk / wins))
        moves, par = chance.randint(70, 220), chance.randint(70, 120)
        return chance.random() < 0.1, moves, par, chance.randint(40_000, 900_000), won_at

    insert(
        Player(),
        ["id", "name", "name_key", "guest_key"],
        (
            (n, f"Player {n}", str(n), hashlib.sha256(token_of(n).encode()).hexdigest())
            for n in range(1, players + 1)
        ),
    )
    insert(
        Deal(source=Deal.Source.NUMBER),
        ["id", "number", "slug", "variant", "cards"],
        ((n, n, str(n), variant(n), cards[variant(n)]) for n in range(1, deals + 1)),
    )
    insert(
        Game(status=Game.Status.WON, played_at=now),
        ["id", "player_id", "deal_id", "options", "variant", "key"],
        ((*row, variant(row[2]), f"{row[0]:016}") for row in played),
    )
    insert(
        Win(timed=True, best_by_moves=True, best_by_time=True),
        ["id", "player_id", "deal_id", "options", "game_id", "number", "variant", *RESULT],
        ((*row, row[0], row[2], variant(row[2]), *result(row[0])) for row in played),
    )
    with connection.cursor() as cursor:
        for sql in (*SUMMARIES, *connection.ops.sequence_reset_sql(no_style(), [Player, Deal, Game, Win])):
            cursor.execute(sql)
    insert(
        Standing(),
        ["player_id", "measure", "variant", "week", "value", "reached"],
        standings(players, chance),
    )


def standings(players, chance):
    """Every player is in each ranking of all time, and one in five in this week's. The values are random."""
    values = {"deals": (1, 30), "streak": (1, 30), "par": (950, 2000), "puzzles": (600, 2400)}
    for player in range(1, players + 1):
        for measure, span in values.items():
            weeks = [""] * (measure != "deals") + [this_week()] * (player % 5 == 0)
            for variant, week in product([""] if measure == "puzzles" else ["", "freecell"], weeks):
                yield player, measure, variant, week, chance.randint(*span), player
