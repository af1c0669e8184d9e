"""Downloading and deleting all that the site keeps about the visitor."""

from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from games.accounts import personal_data
from games.views.common.visitor import forget_guest, player_of

from .forms import ConfirmationForm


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
def delete_data(request: HttpRequest) -> HttpResponse:
    form = ConfirmationForm(request)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    personal_data.erase(player_of(request))
    logout(request)
    forget_guest(request)
    messages.info(request, "All your data is deleted.")
    return redirect("account")
