"""Settings, all from the environment. docs/hosting.md lists the variables; none is needed locally."""

import sys
from datetime import timedelta
from pathlib import Path

from csp.constants import NONE, SELF

from .config import databases, environment, languages
from .config.data_files import stored_secret_key, writable_data_dir

DATA_DIR = writable_data_dir()
# A wheel carries templates and static files inside this package; a checkout has them beside it.
PACKAGE_DIR = Path(__file__).resolve().parent
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent

DEBUG = environment.switch("CARDSITE_DEBUG")
SECRET_KEY = environment.secret_key() or stored_secret_key(DATA_DIR)
PUBLIC_HOSTS = environment.public_hosts()
ALLOWED_HOSTS = [*PUBLIC_HOSTS, "localhost", "127.0.0.1", "[::1]"]

SITE_NAME = environment.line("CARDSITE_SITE_NAME", longest=60) or "Cardsite"
CONTACT = environment.line("CARDSITE_CONTACT", longest=300)
MEMBERS_ONLY = environment.switch("CARDSITE_MEMBERS_ONLY")

# A proxy in front speaks HTTPS, and its X-Forwarded headers can be believed.
HTTPS = environment.switch("CARDSITE_HTTPS")
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
if HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
AXES_CLIENT_IP_CALLABLE = "cardsite.http.proxy.client_address"

INSTALLED_APPS = [
    "games",
    "cardsite.backups",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
]
MIDDLEWARE = [
    # First, since an error page from any of the others reads `request.htmx`.
    "django_htmx.middleware.HtmxMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "games.views.languages.choosing.LanguageMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "cardsite.http.limits.LimitMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "games.views.common.visitor.GuestCookieMiddleware",
    "games.views.play.presence.LeavingMiddleware",
    "cardsite.http.members.MembersOnlyMiddleware",
    "games.views.common.local_time.LocalTimeMiddleware",
    "cardsite.http.faults.DatabaseFaultMiddleware",
    "games.views.common.problems.ProblemMiddleware",
    "axes.middleware.AxesMiddleware",
]
METRICS = environment.switch("CARDSITE_METRICS")
if METRICS:
    MIDDLEWARE.insert(0, "cardsite.http.metrics.MetricsMiddleware")
ROOT_URLCONF = "cardsite.urls"
WSGI_APPLICATION = "cardsite.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.views.common.visitor.visitor_context",
            ],
        },
    }
]

if DATABASE_URL := environment.text("DATABASE_URL"):
    DATABASES = {"default": databases.postgresql(DATABASE_URL)}
else:
    DATABASES = {"default": databases.sqlite(DATA_DIR / "cardsite.sqlite3")}
REDIS_URL = databases.redis(environment.text("REDIS_URL"))
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "cardsite.config.storage.StaticStorage"}}
WHITENOISE_USE_FINDERS = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
# Each route limits the size of a post, and the pages that take files explain their own limits.
# Well above the outputs that can be marked at once, so that the page itself says what is too many.
DATA_UPLOAD_MAX_NUMBER_FILES = 500
DATA_UPLOAD_MAX_MEMORY_SIZE = 32 * 2**20
CSRF_FAILURE_VIEW = "games.views.common.problems.expired_form"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

LOGIN_URL, LOGIN_REDIRECT_URL = "sign-in", "account"
SESSION_ENGINE = "games.accounts.sessions"
SESSION_COOKIE_AGE = 366 * 24 * 60 * 60
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
# By name and address together, so that one pupil cannot lock out a classroom, nor a stranger an account.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_USERNAME_CALLABLE = "games.accounts.wrong_passwords.counted_name"
AXES_LOCKOUT_CALLABLE = "games.views.accounts.passwords.locked_out"

MAIL_IS_CONFIGURED = bool(environment.text("EMAIL_URL"))
if MAIL_IS_CONFIGURED:
    vars().update(environment.mail(environment.text("EMAIL_URL")))
DEFAULT_FROM_EMAIL = environment.mail_sender() or f"cardsite@{ALLOWED_HOSTS[0].lstrip('.')}"
EMAIL_TIMEOUT = 10

LANGUAGE_CODE = "en-gb"
LANGUAGES = languages.offered(PACKAGE_DIR.parent / "games" / "locale")
LANGUAGE_COOKIE_NAME = "language"
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    # A person at a terminal gets plain lines.
    "formatters": {
        "lines": {"()": f"cardsite.config.logs.{'Plain' if sys.stderr.isatty() else 'Json'}Formatter"}
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "lines"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # A refused move is a 4xx, and no news.
    "loggers": {"django": {"handlers": []}, "django.request": {"level": "ERROR"}},
}
