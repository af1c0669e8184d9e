"""The forms of the account pages. Passwords are left to Django's own forms and validators."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import authenticate
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm, PasswordChangeForm
from django.contrib.auth.models import User
from django.http import HttpRequest, QueryDict
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from games import accounts
from games.accounts import addresses
from games.models import Player
from games.players.names import LONGEST_NAME

NAME_HELP = format_lazy(
    _("Other players see it. Up to {most} characters, in any alphabet."), most=LONGEST_NAME
)
SIGN_UP_HELP = format_lazy(
    _("You sign in with it, and other players see it. Up to {most} characters, in any alphabet."),
    most=LONGEST_NAME,
)
WRONG_PASSWORD = _("That is not your password.")


def _name_field(help_text: Any, autocomplete: str) -> forms.CharField:
    widget = forms.TextInput({"dir": "auto", "autocomplete": autocomplete, "spellcheck": "false"})
    return forms.CharField(label=_("Name"), help_text=help_text, widget=widget)


class AddressField(forms.EmailField):
    def __init__(self, *, required: bool = False) -> None:
        optional = _("Optional. It is used only to reset your password, once you have confirmed it.")
        super().__init__(
            label=_("Email address"),
            required=required,
            max_length=254,
            help_text="" if required else optional,
            widget=forms.EmailInput({"autocomplete": "email"}),
        )

    def clean(self, value: Any) -> str:
        address: str = super().clean(value)
        try:
            addresses.mailbox(address)
        except UnicodeError:
            raise forms.ValidationError(_("Enter a valid email address.")) from None
        return address


def _check_password(request: HttpRequest, password: str) -> None:
    """Every guess goes through `authenticate`, so that it counts towards the lock."""
    if not authenticate(request, username=request.user.get_username(), password=password):
        raise forms.ValidationError(WRONG_PASSWORD)


class NameForm(forms.Form):
    name = _name_field(NAME_HELP, "nickname")

    def __init__(self, player: Player, data: QueryDict | None) -> None:
        super().__init__(data, initial={"name": player.name})
        self.player = player

    def clean_name(self) -> str:
        return accounts.free_name(self.cleaned_data["name"], self.player)


class SignUpForm(BaseUserCreationForm):  # type: ignore[type-arg]
    # Left out of Meta.fields, since Django's rule for usernames refuses spaces and many scripts.
    username = _name_field(SIGN_UP_HELP, "username")
    email = AddressField()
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
        "invalid_login": _("No account has that name and password. Check both, and try again.")
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("Name")
        self.fields["username"].widget.attrs["dir"] = "auto"

    def clean_username(self) -> str:
        # Every spelling of a name then counts towards one lock.
        return accounts.username_for(self.cleaned_data["username"])


class ConfirmationForm(forms.Form):
    """Asks the holder of an account for the password, which is throttled as signing in is."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, **kwargs)
        self.request = request
        if not request.user.is_authenticated:
            del self.fields["password"]

    def clean_password(self) -> None:
        _check_password(self.request, self.cleaned_data["password"])


class EmailForm(ConfirmationForm):
    email = AddressField()
    field_order = ["email"]


class ResetForm(forms.Form):
    email = AddressField(required=True)


class ChangePasswordForm(PasswordChangeForm):
    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.request = request

    def clean_old_password(self) -> str:
        password: str = self.cleaned_data["old_password"]
        _check_password(self.request, password)
        return password
