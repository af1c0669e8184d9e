"""The account's page, and signing up, in and out."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import authenticate, login
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView, LogoutView
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from games import accounts
from games.races import rooms
from games.views.common.late_forms import same_visitor
from games.views.common.visitor import forget_guest, guest_key, player_of

from .email import send_link
from .forms import NameForm, SignInForm, SignUpForm

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@same_visitor
def account_page(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    form = NameForm(player, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            accounts.rename(player, form.cleaned_data["name"])
        except accounts.NameTaken as error:
            form.add_error("name", error)
        else:
            messages.info(request, _("Your name is changed."))
            return redirect("account")
    offers_email = settings.MAIL_IS_CONFIGURED or bool(player.user and player.user.email)
    context = {"form": form, "offers_email": offers_email, "room": rooms.rooms_of(player).first()}
    return render(request, "accounts/account.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        _note_already_signed_in(request)
        return redirect("account")
    invitation = request.GET.get("invitation", "")
    if settings.MEMBERS_ONLY and not accounts.is_invitation(invitation):
        status = 403 if request.method == "POST" else 200
        return render(request, "accounts/not_invited.html", {"invitation": invitation}, status=status)
    form = SignUpForm(player_of(request), request.POST if request.method == "POST" else None)
    if form.is_bound and (user := _new_account(form) or _account_just_made(request, form)):
        login(request, user, PASSWORD_BACKEND)
        messages.info(request, _("Your account is ready, and your games are in it."))
        send_link(request, user)
        return redirect("account")
    return render(request, "accounts/sign_up.html", {"form": form})


def _new_account(form: SignUpForm) -> User | None:
    if not form.is_valid():
        return None
    # The password is hashed here, so that no transaction waits for it.
    user: User = form.save(commit=False)
    try:
        accounts.sign_up(form.guest, user, form.cleaned_data["username"])
    except accounts.NameTaken as error:
        form.add_error("username", error)
        return None
    return user


def _account_just_made(request: HttpRequest, form: SignUpForm) -> User | None:
    """After a double click the browser drops the first reply, with its cookie, and shows the second."""
    if not (user := accounts.account_made_by(guest_key(request), form.typed_name)):
        return None
    return authenticate(request, username=user.username, password=request.POST.get("password1", ""))


def _note_already_signed_in(request: HttpRequest) -> None:
    if request.method == "POST":
        messages.info(
            request, _("You are already signed in as {name}.").format(name=request.user.get_username())
        )


class SignIn(LoginView):
    template_name = "accounts/login.html"
    form_class = SignInForm
    redirect_authenticated_user = True

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.user.is_authenticated:
            _note_already_signed_in(request)
        return super().dispatch(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        guest = player_of(self.request)
        has_daily_rank = guest.pk and guest.wins.filter(daily__isnull=False, daily_entry=True).exists()
        return super().get_context_data(has_daily_rank=has_daily_rank, **kwargs)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_valid(form)
        messages.info(self.request, _("You are signed in. Any games from this browser are in your account."))
        return response


class SignOut(LogoutView):
    next_page = "account"

    def post(self, request: HttpRequest, *args: str, **kwargs: str) -> HttpResponse:
        # A second tab may sign out again, and must not discard the guest who has played since.
        if request.user.is_authenticated:
            forget_guest(request)
            messages.info(request, _("You are signed out. Your games are kept in your account."))
        else:
            messages.info(request, _("You were already signed out."))
        return super().post(request, *args, **kwargs)
