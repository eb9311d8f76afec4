"""One set of settings for the laptop and the server. docs/hosting.md lists the variables."""

from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF

from podium import environment
from podium.environment import env
from podium.static_files import add_headers

django_stubs_ext.monkeypatch()  # Lets annotations subscript Django's classes, as in ModelForm[Player].

PODIUM_DATA_DIR = environment.data_folder()
PODIUM_URL = environment.public_url()
PODIUM_OPEN_SIGNUP: bool = env.bool("PODIUM_OPEN_SIGNUP", False)
PODIUM_HTTPS = PODIUM_URL.startswith("https:")
PODIUM_PROXIES: list[str] = env.list("PODIUM_PROXIES", default=["127.0.0.1", "::1"])
PODIUM_PRIVATE_WEBHOOKS: bool = env.bool("PODIUM_PRIVATE_WEBHOOKS", False)
# Describes the file of cards to download. If it is empty, a catalog can only be uploaded.
PODIUM_SCRYFALL_URL: str = env.str("PODIUM_SCRYFALL_URL", "https://api.scryfall.com/bulk-data/oracle-cards")
# EDH_matchmaker's names, so that its environment turns on the same webhook here.
EXPORT_ONLINE_API_URL: str = env.str("EXPORT_ONLINE_API_URL", "")
EXPORT_ONLINE_API_KEY: str = env.str("EXPORT_ONLINE_API_KEY", "")
EXPORT_ONLINE_TOURNAMENT_ID: str = env.str("TOURNAMENT_ID", "None")

DEBUG: bool = env.bool("PODIUM_DEBUG", False)
SECRET_KEY = environment.secret_key(PODIUM_DATA_DIR)
DATABASES = {"default": environment.database(PODIUM_DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "podium",
    "tournaments",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "csp",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "podium.compression.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "podium.resending.ResendingMiddleware",  # Outside all that set cookies, which it has to see.
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
    "podium.outages.OutageMiddleware",
]
ROOT_URLCONF = "podium.urls"

# Pages. A wheel carries templates, static and locale inside this package; a checkout has them beside it.
_package = Path(__file__).resolve().parent
_assets = _package if (_package / "templates").is_dir() else _package.parent
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
FORM_RENDERER = "tournaments.web.forms.rendering.FormRenderer"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
STATIC_URL = "/static/"
STATICFILES_DIRS = [_assets / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_ADD_HEADERS_FUNCTION = add_headers
WHITENOISE_MIMETYPES = {".webmanifest": "application/manifest+json"}
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español")]
LANGUAGE_COOKIE_AGE = int(timedelta(days=365).total_seconds())
LANGUAGE_COOKIE_SAMESITE = "Lax"
LANGUAGE_COOKIE_SECURE = PODIUM_HTTPS
FORMAT_MODULE_PATH = "podium.formats"
LOCALE_PATHS = [_assets / "locale"]
PODIUM_MANUAL_DIR = _assets / "docs"
TIME_ZONE = "UTC"

# Accounts
AUTH_USER_MODEL = "tournaments.Account"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "home"
PASSWORD_RESET_TIMEOUT = int(timedelta(hours=1).total_seconds())
# A reset link is built from PODIUM_URL alone, so without that no mail is sent.
PODIUM_SENDS_MAIL = bool(PODIUM_URL and env.str("PODIUM_EMAIL_URL", ""))
if PODIUM_SENDS_MAIL:
    globals().update(env.email_url("PODIUM_EMAIL_URL"))
DEFAULT_FROM_EMAIL = env.str("PODIUM_EMAIL_FROM", "") or f"podium@{urlsplit(PODIUM_URL).hostname}"
EMAIL_TIMEOUT = 10
SESSION_ENGINE = "tournaments.accounts.security.sessions"
SESSION_COOKIE_AGE = int(timedelta(days=180).total_seconds())
# A whole room shares one address, so an address alone is never locked out; nor is a name alone.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "tournaments.accounts.security.sign_in.counted_as"
AXES_SENSITIVE_PARAMETERS = ["username", "ip_address", "next", "csrfmiddlewaretoken"]  # `next` can be a link.
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False

# Security. A laptop answers plain HTTP under whatever address or name the venue's network gives it.
ALLOWED_HOSTS = [urlsplit(PODIUM_URL).hostname, "127.0.0.1", "localhost"] if PODIUM_HTTPS else ["*"]
CSRF_TRUSTED_ORIGINS = [PODIUM_URL] if PODIUM_URL else []
CSRF_FAILURE_VIEW = "tournaments.web.errors.csrf_failure"
CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = PODIUM_HTTPS
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if PODIUM_HTTPS else None
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
SECURE_HSTS_SECONDS = int(timedelta(days=365).total_seconds()) if PODIUM_HTTPS else 0
# Over plain HTTP, browsers ignore this header and log an error about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if PODIUM_HTTPS else None
# HSTS for subdomains and preloading bind a whole domain, which is for its owner to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

# API
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["tournaments.api.authentication.TokenAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "tournaments.api.schema.AutoSchema",
    "EXCEPTION_HANDLER": "tournaments.api.errors.handle",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Podium",
    "DESCRIPTION": "All that the pages do, with the same rights. Players go by UID, and rounds count from 1.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": [],  # Leaves choices in place. Named after their fields, many would be "Kind".
}

# Background work
CELERY_BROKER_URL: str = env.str("CELERY_BROKER_URL", "")
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "global_keyprefix": env.str("PODIUM_BROKER_PREFIX", "podium:"),
    # Requests queue tasks, so a broker that is down or silent must be an error at once.
    "max_retries": 0,
    "socket_connect_timeout": 1,
    "socket_timeout": 2,
    # Lost tasks are queued again from the database. With this on, a worker that loses Redis mid-task dies.
    "ack_emulation": False,
}
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True
# Together, these keep a short task from being reserved behind a long one.
CELERY_TASK_ACKS_LATE = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False  # Workers log as the server does.
# A worker takes from all unless given --queues. With one for each, nothing slow can delay live standings.
CELERY_TASK_QUEUES: dict[str, dict[str, str]] = {"celery": {}, "standings": {}, "webhooks": {}, "push": {}}
CELERY_TASK_ROUTES = {
    "tournaments.tasks.compute": {"queue": "standings"},
    "tournaments.tasks.send_push": {"queue": "push"},
    # Not listed above, so only a worker given `--queues jobs` takes it. Without one, the web process copes.
    "tournaments.tasks.run_jobs": {"queue": "jobs"},
}
CELERY_BEAT_SCHEDULE = {
    "refresh-stale-standings": {
        "task": "tournaments.tasks.refresh_stale_standings",
        "schedule": timedelta(minutes=1),
    },
    "recount-stale-stores": {
        "task": "tournaments.tasks.recount_stale_stores",
        "schedule": timedelta(minutes=1),
    },
    "end-holds": {"task": "tournaments.tasks.end_holds", "schedule": timedelta(seconds=10)},
    "resume-jobs": {"task": "tournaments.tasks.resume_jobs", "schedule": timedelta(seconds=30)},
    "resume-push": {"task": "tournaments.tasks.resume_push", "schedule": timedelta(seconds=10)},
    "resume-webhooks": {"task": "tournaments.tasks.resume_webhooks", "schedule": timedelta(seconds=30)},
    "archive-idle-events": {"task": "tournaments.tasks.archive_idle_events", "schedule": timedelta(hours=1)},
    "continue-series": {"task": "tournaments.tasks.continue_series", "schedule": timedelta(minutes=5)},
    "purge-old-catalogs": {"task": "tournaments.tasks.purge_old_catalogs", "schedule": timedelta(minutes=5)},
    "purge-sent-forms": {"task": "tournaments.tasks.purge_sent_forms", "schedule": timedelta(hours=1)},
    "purge-deleted-events": {
        "task": "tournaments.tasks.purge_deleted_events",
        "schedule": timedelta(hours=1),
    },
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"hide_paths": {"()": "podium.logs.HidePaths"}},
    "formatters": {"line": {"()": "podium.logs.formatter"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "filters": ["hide_paths"], "formatter": "line"}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "psycopg": {"level": "ERROR"},  # It warns of the rest of a batch whose error is already being raised.
        # These would log a webhook's address, which is a secret.
        "urllib3": {"level": "CRITICAL"},
        "requests_hardened": {"level": "CRITICAL"},
    },
}
