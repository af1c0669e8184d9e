from games.models import Assistance


def mark(player, deal):
    """As if the player had had a hint, whether or not one is allowed just now."""
    Assistance.objects.get_or_create(player=player, deal=deal, defaults={"reason": "hint"})
