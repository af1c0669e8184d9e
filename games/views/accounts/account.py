"""The visitor's own page, and signing up, in and out."""

from typing import cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView, LogoutView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from games import accounts
from games.views.common.visitor import forget_guest, player_of

from .forms import EmailForm, NameForm, SignInForm, SignUpForm

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def account_page(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    form = NameForm(player, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            accounts.rename(player, form.cleaned_data["name"])
        except accounts.NameTaken as error:
            form.add_error("name", error)
        else:
            messages.info(request, "Your name is changed.")
            return redirect("account")
    offers_email = settings.MAIL_IS_CONFIGURED or bool(player.user and player.user.email)
    return render(request, "accounts/account.html", {"form": form, "offers_email": offers_email})


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("account")
    guest = player_of(request)
    form = SignUpForm(guest, request.POST if request.method == "POST" else None)
    if form.is_valid():
        # The password is hashed here, so that no transaction waits for it.
        user = form.save(commit=False)
        try:
            accounts.sign_up(guest, user, form.cleaned_data["username"])
        except accounts.NameTaken as error:
            form.add_error("username", error)
        else:
            login(request, user, PASSWORD_BACKEND)
            forget_guest(request)
            messages.info(request, "Your account is ready, and your games are in it.")
            return redirect("account")
    return render(request, "accounts/sign_up.html", {"form": form})


class SignIn(LoginView):
    template_name = "accounts/login.html"
    form_class = SignInForm
    redirect_authenticated_user = True

    @transaction.atomic
    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        accounts.adopt(player_of(self.request), form.get_user())
        response = super().form_valid(form)
        forget_guest(self.request)
        messages.info(self.request, "You are signed in. Any games from this browser are in your account.")
        return response


class SignOut(LogoutView):
    next_page = "account"

    def post(self, request: HttpRequest, *args: str, **kwargs: str) -> HttpResponse:
        # A second tab may sign out again, and must not discard the guest who has played since.
        if request.user.is_authenticated:
            forget_guest(request)
            messages.info(request, "You are signed out. Your games are kept in your account.")
        return super().post(request, *args, **kwargs)


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@login_required
@never_cache
def change_email(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = EmailForm(request, initial={"email": user.email})
    if not form.is_valid():
        return render(request, "accounts/email.html", {"form": form})
    user.email = form.cleaned_data["email"]
    user.save(update_fields=["email"])
    messages.info(request, "Your email address is saved." if user.email else "Your email address is removed.")
    return redirect("account")
