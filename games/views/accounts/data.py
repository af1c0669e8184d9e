"""Downloading and deleting all that the site keeps about the visitor."""

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from games.accounts import personal_data
from games.views.common.late_forms import DELETED, same_visitor
from games.views.common.visitor import forget_guest, player_of

from .forms import ConfirmationForm

ALL_GONE = _("All your data is deleted.")
UNDER_WAY = _(
    "Your name, your page and any account are deleted. You had many games, so they and their wins are still "
    "being deleted. You need do nothing more."
)
NOTHING_HERE = _("The site now has no data for this browser. If you have an account, sign in to delete it.")


@require_safe
@never_cache
def download_data(request: HttpRequest) -> HttpResponse:
    return JsonResponse(
        personal_data.copy_of(player_of(request)),
        json_dumps_params={"ensure_ascii": False, "indent": 1},
        headers={"Content-Disposition": 'attachment; filename="cardsite-data.json"'},
    )


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@never_cache
@same_visitor
def delete_data(request: HttpRequest) -> HttpResponse:
    form, player = ConfirmationForm(request), player_of(request)
    outcome: object
    if form.is_valid():
        if not (player.pk or player.user_id):
            outcome = NOTHING_HERE
        else:
            outcome = ALL_GONE if personal_data.erase(player) else UNDER_WAY
    elif player.user_id and not User.objects.filter(pk=player.user_id).exists():
        # The same form, sent a moment earlier, has deleted the account whose password this was.
        personal_data.forget_sign_ins(request.user.get_username())
        outcome = DELETED
    else:
        return render(request, "accounts/delete.html", {"form": form})
    logout(request)
    forget_guest(request)
    messages.info(request, str(outcome))
    return redirect("account")
