"""Which deals a piece of help gives away, and whether the player may have it."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from games import players
from games.deals import assistance, dealing
from games.engine import Position, lay_out, shuffled
from games.engine.catalogue import GAMES
from games.models import Assistance, Daily, Deal, Game, Player

from .jobs import Unavailable

# Two unrelated deals have this many cards in the same places less than once in a million million.
TELLING_CARDS = 16
RECENT_GAMES = 30


def require_coach_open(player: Player, deal: Deal, opening: Position) -> None:
    finished = Game.objects.of(player).exclude(status=Game.Status.PLAYING)
    if any(not finished.on(daily).exists() for daily in _dailies_like(deal, opening)):
        raise Unavailable("This is today's daily: there is no coach until you have won it or given up.")


def require_solution_open(player: Player, deal: Deal, opening: Position) -> None:
    """A whole solution is an export, so it waits for a win or the end of the day."""
    if any(assistance.is_embargoed(player, daily) for daily in _dailies_like(deal, opening)):
        raise Unavailable("This is a daily deal. Its solution is kept back until you win it or its day ends.")


def mark(player: Player, deal: Deal, opening: Position, reason: Assistance.Reason) -> tuple[Player, Deal]:
    """Record help with a deal, and with those that a pasted board was copied from. Returns both, stored."""
    player, deal = players.stored(player), dealing.stored(deal)
    if not assistance.is_marked(player, deal):
        originals = _originals(player, opening) if deal.source == Deal.Source.CUSTOM else []
        for each in (*originals, deal):
            assistance.mark(player, each, reason)
    return player, deal


def _live_dailies() -> list[Deal]:
    return [daily.deal for daily in Daily.objects.not_ended().select_related("deal")]


def _dailies_like(deal: Deal, opening: Position) -> list[Deal]:
    dailies = _live_dailies()
    return [deal] if deal in dailies else _resembling(opening, dailies)


def _originals(player: Player, board: Position) -> list[Deal]:
    rules = board.rules
    played = [game.deal for game in Game.objects.of(player).listed()[:RECENT_GAMES]]
    numbered = [
        dealing.numbered(rules, number)
        for number in _numbers_beginning_like(board)
        if _resembles(board, lay_out(rules, shuffled(number, rules.decks)))
    ]
    return numbered + _resembling(board, played + _live_dailies())


def _resembling(board: Position, deals: Iterable[Deal]) -> list[Deal]:
    """Baker's Game counts as FreeCell here: it is laid out alike, and its wins are wins in FreeCell."""
    return [
        deal
        for deal in deals
        if deal.source != Deal.Source.CUSTOM
        and (rules := GAMES[deal.variant]).depths == board.rules.depths
        and _resembles(board, deal.opening(rules))
    ]


def _resembles(board: Position, opening: Position) -> bool:
    """Whether the columns begin as the opening's do, in any order: a few moves do not disguise a deal."""
    in_place = 0
    for dealt in opening.columns:
        pairs = (zip(dealt, column, strict=False) for column in board.columns)
        in_place += max(len(list(takewhile(lambda pair: pair[0] == pair[1], each))) for each in pairs)
    return in_place >= TELLING_CARDS


def _numbers_beginning_like(board: Position) -> Iterator[int]:
    """The random deals that start with this board's first cards: the shuffle's first step, run backwards."""
    if not all(board.columns[:3]):
        return
    first, *later = (column[0] for column in board.columns[:3])
    size, multiplier, increment = 52 * board.rules.decks, 214013, 2531011
    for lap in range(0, (dealing.RANDOM_NUMBERS * multiplier + increment >> 16) + 1, 0x8000):
        for drawn in range(lap + first, lap + 0x8000, 52):
            number = -((increment - (drawn << 16)) // multiplier)
            seed = number * multiplier + increment
            if seed >> 16 != drawn or number < 1:
                continue
            taken = [(drawn - lap) % size]
            for card in later:
                seed = seed * multiplier + increment
                index = (seed >> 16 & 0x7FFF) % (size - len(taken))
                # A place that has been dealt from holds some other card by now.
                if index % 52 != card and index not in taken:
                    break
                taken.append(index)
            else:
                yield number
