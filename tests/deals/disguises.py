"""Copies of a position that play as it does."""

from dataclasses import replace

from games.engine import Card, Kind


def disguised(position, suits=(0, 2, 1, 3)):
    """With its suits renamed, and its columns in reverse order."""
    piles, face_down = list(position.piles), list(position.face_down)
    columns = position.rules.slices[Kind.COLUMN]
    piles[columns], face_down[columns] = piles[columns][::-1], face_down[columns][::-1]
    if len(set(position.rules.deck)) == 52:
        piles = [tuple(Card.of(card.rank, suits[card.suit]) for card in cards) for cards in piles]
    return replace(position, piles=tuple(piles), face_down=tuple(face_down))
