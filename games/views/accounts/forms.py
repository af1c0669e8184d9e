"""The forms of the account pages. Passwords are left to Django's own forms and validators."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import authenticate
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm
from django.contrib.auth.models import User
from django.http import HttpRequest, QueryDict

from games import accounts
from games.models import Player
from games.players.names import LONGEST_NAME

NAME_HELP = f"Shown on the leaderboard. Up to {LONGEST_NAME} characters, in any script."
EMAIL_HELP = "Optional, and used only to reset your password."


def _name_field(help_text: str, autocomplete: str) -> forms.CharField:
    widget = forms.TextInput({"dir": "auto", "autocomplete": autocomplete, "spellcheck": "false"})
    return forms.CharField(label="Name", help_text=help_text, widget=widget)


class NameForm(forms.Form):
    name = _name_field(NAME_HELP, "nickname")

    def __init__(self, player: Player, data: QueryDict | None) -> None:
        super().__init__(data, initial={"name": player.name})
        self.player = player

    def clean_name(self) -> str:
        return accounts.free_name(self.cleaned_data["name"], self.player)


class SignUpForm(BaseUserCreationForm):  # type: ignore[type-arg]
    # Left out of Meta.fields, since Django's rule for usernames refuses spaces and many scripts.
    username = _name_field(f"You will sign in with it. {NAME_HELP}", "username")
    email = forms.EmailField(label="Email address", required=False, help_text=EMAIL_HELP)
    field_order = ["username", "email"]
    typed_name = ""  # kept even if it is taken

    class Meta:
        model = User
        fields = ["email"]

    def __init__(self, guest: Player, data: QueryDict | None) -> None:
        super().__init__(data, initial={"username": guest.name})
        self.guest = guest
        self.fields["password2"].help_text = ""
        if not settings.MAIL_IS_CONFIGURED:
            del self.fields["email"]

    def clean_username(self) -> str:
        self.typed_name = self.cleaned_data["username"]
        name = accounts.free_name(self.typed_name, self.guest)
        self.instance.username = User.normalize_username(name)
        return name


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "No account has that name and password. Check both, and try again."
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = "Name"
        self.fields["username"].widget.attrs["dir"] = "auto"

    def clean_username(self) -> str:
        # Every spelling of a name then counts towards one lock.
        return accounts.username_for(self.cleaned_data["username"])


class ConfirmationForm(forms.Form):
    """Asks the holder of an account for the password, which is throttled as signing in is."""

    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, **kwargs)
        self.request = request
        if not request.user.is_authenticated:
            del self.fields["password"]

    def clean_password(self) -> None:
        username = self.request.user.get_username()
        if not authenticate(self.request, username=username, password=self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


class EmailForm(ConfirmationForm):
    email = forms.EmailField(label="Email address", required=False, max_length=254, help_text=EMAIL_HELP)
    field_order = ["email"]
