"""Naming a player, and turning a guest into the holder of an account."""

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games import leaderboard, play, players
from games.deals import policy, uploads
from games.models import Daily, Game, Invitation, Player, Rebuild, Win
from games.players.names import name_key, tidy_name
from games.players.own_games import merge_stars
from games.puzzles import ratings
from games.races import rooms

# Django's limit. A longer pattern would be refused by SQLite.
LONGEST_USERNAME = 150


class NameTaken(ValidationError):
    def __init__(self) -> None:
        super().__init__(_("Another player has this name, or one that looks like it. Choose another."))


def free_name(typed: str, player: Player) -> str:
    """The name, tidied, if this player may have it. Raises ValidationError."""
    name = tidy_name(typed)
    namesakes = Player.objects.filter(name_key=name_key(name)).exclude(pk=player.pk)
    # An account keeps its first name for signing in, so nobody else may take that.
    holders = User.objects.filter(username__iexact=User.normalize_username(name)).values_list("pk", flat=True)
    if namesakes.exists() or set(holders) - {player.user_id}:
        raise NameTaken
    return name


def rename(player: Player, name: str) -> None:
    """Raises NameTaken if a racing request has taken this `free_name`."""
    try:
        with transaction.atomic():
            Player.objects.filter(pk=players.stored(player).pk).update(name=name, name_key=name_key(name))
    except IntegrityError:
        raise NameTaken from None


def set_hidden(player: Player, hidden: bool) -> bool:
    """Returns whether every entry is up to date. If not, `leaderboard.finish_pending` does the rest."""
    with transaction.atomic():
        if Player.objects.filter(pk=player.pk, erasure=None).update(hidden=hidden):
            leaderboard.refresh_player(player)
    return not Rebuild.objects.filter(player=player).exists()


def username_for(typed: str) -> str:
    """Whose account is meant: an account answers to its first name and its present one, in any case."""
    if len(typed) > LONGEST_USERNAME:
        return typed
    meant = User.objects.filter(Q(username__iexact=typed) | Q(player__name_key=name_key(typed)))
    usernames = list(meant.order_by("pk").values_list("username", flat=True))
    return usernames[0] if usernames and typed not in usernames else typed


def is_invitation(key: str) -> bool:
    return key.isalnum() and Invitation.objects.filter(key=key, expires_at__gt=timezone.now()).exists()


def sign_up(guest: Player, user: User, name: str) -> None:
    """Store the new user, and give it the guest's row under this `free_name`. Raises NameTaken."""
    try:
        with transaction.atomic():
            user.save()
            rename(guest, name)
            adopt(players.stored(guest), user)
            Player.objects.filter(user=user).update(signed_up_as=guest.guest_key or "")
    except IntegrityError:
        raise NameTaken from None


def account_made_by(guest_key: str, typed: str) -> User | None:
    """The account of this name, if this guest signed up for it."""
    return User.objects.filter(player__name_key=name_key(typed), player__signed_up_as=guest_key).first()


@transaction.atomic
def adopt(guest: Player, user: User) -> list[Daily]:
    """Give the account all that the guest has, and end the guest.

    Returns the dailies in which either has lost a rank, because the other had tried the deal first.
    """
    both = Player.objects.filter(Q(pk=guest.pk, user=None, guest_key__isnull=False) | Q(user=user))
    # Locks keep out moves and a second sign-in. Games come before players, as when a game is won.
    list(Game.objects.filter(player__in=both).in_progress().select_for_update().order_by("pk").values("pk"))
    by_user = {player.user_id: player for player in both.select_for_update().order_by("pk")}
    if None not in by_user:
        return []
    if user.pk not in by_user:
        Player.objects.filter(pk=guest.pk).update(user=user, guest_key=None)
        return []
    entries = Win.objects.filter(player__in=list(by_user.values()), daily__isnull=False, daily_entry=True)
    ranked = set(entries.values_list("daily", flat=True))
    _merge(by_user[None], by_user[user.pk])
    lost = ranked - set(entries.values_list("daily", flat=True))
    return list(Daily.objects.filter(pk__in=lost).order_by("-day", "pk"))


def _merge(guest: Player, account: Player) -> None:
    """Each feature that keeps rows for a player moves them here. What is left goes with the guest."""
    play.hand_over(guest, account)
    policy.merge_marks(guest, account)
    leaderboard.merge_players(guest, account)
    uploads.merge_players(guest, account)
    ratings.merge_players(guest, account)
    rooms.merge_players(guest, account)
    merge_stars(guest, account)
    Player.objects.filter(pk=account.pk).update(preferences=guest.preferences | account.preferences)
    Player.objects.filter(pk=guest.pk).delete()
