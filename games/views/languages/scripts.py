"""The catalogue that static/common/words.js reads."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

from games.templatetags.languages import words_version
from games.views.play.styles import YEAR


@require_safe
def words(request: HttpRequest) -> HttpResponse:
    """The address names the language, so that any cache may keep the reply."""
    asked = request.GET.get("language", "")
    language = asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
    with translation.override(language):
        response = JavaScriptCatalog().get(request, packages="games")
    response["Content-Language"] = language
    if request.GET.get("v") == words_version(language):
        patch_cache_control(response, public=True, max_age=YEAR, immutable=True)
    return response
