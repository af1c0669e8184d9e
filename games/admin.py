"""The owner's tools. No page here shows a card, and every change goes through the services."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import User
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest
from django.views.generic import RedirectView

from . import accounts, leaderboard, players
from .accounts import personal_data
from .engine import BadDealNumber
from .formats.numbers import read_deal_number
from .models import Game, Invitation, Player, Win
from .players.names import name_key

STILL_ERASING = (
    "The name and the account are gone. There were many games: the worker deletes any that remain."
)
STILL_RANKING = "{} has many wins. The worker brings any remaining entries up to date."

admin.site.site_header = admin.site.site_title = f"{settings.SITE_NAME} admin"
# The admin's own form would allow any number of guesses at the old password.
admin.site.password_change = RedirectView.as_view(pattern_name="change-password")  # type: ignore[assignment]
admin.site.unregister(User)


class Listing(admin.ModelAdmin):  # type: ignore[type-arg]
    """A list that can be searched by a player's name, and not added to."""

    name_field = "player__name_key"
    ordering = ["-pk"]
    show_full_result_count = False
    search_fields = ["pk"]  # shows the box; `matching` does the work

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def matching(self, term: str) -> Q:
        return Q(**{f"{self.name_field}__contains": name_key(term)})

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        return (queryset.filter(self.matching(search_term.strip())) if search_term else queryset), False


class DeletesByService(admin.ModelAdmin):  # type: ignore[type-arg]
    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        """Nothing is logged: the entry would keep the name of a player who has been forgotten."""

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for each in queryset:
            self.delete_model(request, each)


class ErasesPlayers(DeletesByService):
    """Deleting a player or an account is the same as its holder's "Delete your data"."""

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[Any, ...]:
        # Django would list every move of every game.
        return [f"{each}, with all their games and wins" for each in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: Player | User) -> None:
        if not personal_data.erase(obj if isinstance(obj, Player) else players.find(user_id=obj.pk)):
            self.message_user(request, STILL_ERASING, messages.WARNING)


class PlayerForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        return accounts.free_name(name, self.instance) if "name" in self.changed_data else name


@admin.register(Player)
class PlayerAdmin(ErasesPlayers, Listing):
    form = PlayerForm
    name_field = "name_key"
    search_help_text = "Part of a name."
    list_display = ["name", "user", "hidden", "joined_at"]
    list_filter = ["hidden"]
    list_select_related = ["user"]
    fields = ["name", "hidden", "user", "joined_at"]
    readonly_fields = ["user", "joined_at"]
    actions = ["hide", "show"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).filter(erasure=None)

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        accounts.rename(obj, obj.name)
        if "hidden" in form.changed_data and not accounts.set_hidden(obj, obj.hidden):
            self.message_user(request, STILL_RANKING.format(obj), messages.WARNING)

    @admin.action(description="Hide the selected players", permissions=["change"])
    def hide(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        self._set_hidden(request, queryset, hidden=True)

    @admin.action(description="Show the selected players", permissions=["change"])
    def show(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        self._set_hidden(request, queryset, hidden=False)

    def _set_hidden(self, request: HttpRequest, queryset: QuerySet[Player], hidden: bool) -> None:
        outcome = "Hidden." if hidden else "Shown."
        for player in queryset:
            if not accounts.set_hidden(player, hidden):
                self.message_user(request, STILL_RANKING.format(player), messages.WARNING)
            self.log_change(request, player, outcome)
        self.message_user(request, outcome)


@admin.register(User)
class AccountAdmin(ErasesPlayers, UserAdmin):  # type: ignore[type-arg]
    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        # Django's rule for usernames would refuse to save a name with a space in it.
        return ["username"] if obj else []


@admin.register(Invitation)
class InvitationAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    view_on_site = False

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        def link_to_give_out(invitation: Invitation) -> str:
            return request.build_absolute_uri(invitation.get_absolute_url())

        return ["__str__", link_to_give_out, "expires_at"]


class DealListing(Listing):
    search_help_text = "Part of a player's name, or a deal number."
    list_select_related = ["player", "deal"]

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def matching(self, term: str) -> Q:
        try:
            return super().matching(term) | Q(deal__number=read_deal_number(term))
        except BadDealNumber:
            return super().matching(term)


@admin.register(Game)
class GameAdmin(DealListing):
    search_help_text = "Part of a player's name, a deal number, or the key in a game's address."
    list_display = ["key", "deal", "options", "player", "attempt", "status", "moves", "played_at"]
    list_filter = ["variant", "status"]
    fields = [
        "key",
        "deal",
        "options",
        "player",
        "attempt",
        "status",
        "moves",
        "undos",
        "started_at",
        "played_at",
    ]
    view_on_site = False  # a game's table opens only to its player

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def matching(self, term: str) -> Q:
        return super().matching(term) | Q(key=term)


@admin.register(Win)
class WinAdmin(DeletesByService, DealListing):
    """Deleting a win removes its entry and its replay. The game stays with its player."""

    list_display = ["id", "deal", "options", "player", "moves", "elapsed_ms", "assisted", "won_at"]
    list_filter = ["variant", "assisted", "timed"]
    fields = ["game", "options", "player", "moves", "elapsed_ms", "assisted", "timed", "won_at"]

    def delete_model(self, request: HttpRequest, obj: Win) -> None:
        leaderboard.remove_entry(obj)
