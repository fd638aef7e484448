"""Settings, all taken from TERMLOOM_* variables. With none set, Termloom runs embedded, on SQLite and loopback."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from django.utils.translation import gettext_lazy

from lexicon import configuration, storage_url

django_stubs_ext.monkeypatch()
env = environ.FileAwareEnv()
env.prefix = "TERMLOOM_"

# Folders

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates and samples inside the package; a checkout has them beside it.
_BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
SAMPLES_DIR = _BUNDLED / "samples"
HOME_DIR = configuration.prepare(env.str("HOME", "") or "~/.termloom")
MEDIA_ROOT = configuration.private_folder(env.str("STORAGE_ROOT", "") or HOME_DIR / "files")
FILE_UPLOAD_PERMISSIONS = 0o600
STORAGES = {
    "default": storage_url.storage(env.str("STORAGE_URL", ""), env.str("STORAGE_ROOT", "")),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
INBOX_ROOT = configuration.private_folder(env.str("INBOX_ROOT", "") or HOME_DIR / "inbox")
INBOX_SETTLE_SECONDS: int = configuration.number(env, "INBOX_SETTLE_SECONDS", 30)

# Database, broker and cache

DATABASE_URL: str = env.str("DATABASE_URL", "")
REDIS_URL: str = configuration.redis_url(env.str("REDIS_URL", ""))
EMBEDDING_MODEL: str = env.str("EMBEDDING_MODEL", "")
DATABASES = {"default": configuration.database(DATABASE_URL, HOME_DIR, team=bool(REDIS_URL))}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
THREADS: int = configuration.number(env, "THREADS", configuration.usable_cores())
# Embedded, steps get processes of their own once they have shared one for about as long as it takes to start another.
CHILDREN_AFTER_SECONDS: float | None = 0.4

CACHES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 100_000}}
}
if REDIS_URL:
    CACHES["default"] = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
        "KEY_PREFIX": "termloom",
        "OPTIONS": {
            # The default is pickle, which would let whoever can write to Redis run code in the site.
            "serializer": "lexicon.web.security.CacheSerializer",
            # Every request is counted here, and so waits this long for a Redis that hangs.
            "socket_timeout": 2,
            "socket_connect_timeout": 2,
        },
    }

CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "visibility_timeout": configuration.number(env, "VISIBILITY_TIMEOUT", 3600),
    "socket_connect_timeout": 5,
    # Without it, sending a step waits for ever on a Redis that hangs, and so does the request that started the job.
    "socket_timeout": 5,
}
CELERY_ACCEPT_CONTENT = ["json"]
CELERY_TASK_SERIALIZER = "json"
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_DEFAULT_QUEUE = "termloom"
INBOX_QUEUE = "termloom-inbox"
CELERY_TASK_QUEUES: dict[str, dict[str, str]] = {CELERY_TASK_DEFAULT_QUEUE: {}}
if env.bool("SEES_INBOX", True):
    CELERY_TASK_QUEUES[INBOX_QUEUE] = {}
CELERY_TASK_ROUTES = ["lexicon.operations.routing.route"]
CELERY_TASK_ACKS_LATE = True
# A worker takes a step only when a child is free, so that none waits behind a long one. A prefetch limit of 1 would
# do that too, but an acknowledgement that fails while Redis restarts would then use up the limit for ever.
CELERY_WORKER_DISABLE_PREFETCH = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_REDIRECT_STDOUTS = False
CELERY_BEAT_SCHEDULER = "lexicon.jobs.scheduling.scheduler:Scheduler"
CELERY_RESULT_EXPIRES = None
# With what they import, these register every step. Lowest first, so that numba loads only for a step that needs it.
STEP_MODULES = [
    "lexicon.notifications.schedules",
    "lexicon.jobs.workers.sweeping", "lexicon.termbase.exchange.importing", "lexicon.corpora.pipeline",
    "lexicon.topics.pipeline", "lexicon.mining.validators.training", "lexicon.operations.withdrawal",
    "lexicon.operations.purge.steps", "lexicon.mining.pipeline", "lexicon.review.steps",
]  # fmt: skip

# The site

INSTALLED_APPS = [
    "lexicon.notifications",
    "lexicon.site",
    "lexicon.operations",
    "lexicon.inbox",
    "lexicon.questions",
    "lexicon.translation",
    "lexicon.review",
    "lexicon.mining",
    "lexicon.topics",
    "lexicon.corpora",
    "lexicon.termbase",
    "lexicon.jobs",
    "lexicon.web",
    "lexicon.access",
    "unfold",
    "django.contrib.admin.apps.SimpleAdminConfig",  # lexicon.urls loads the admin, so that commands need not.
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "django_celery_beat",
    "django_filters",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "lexicon.web.security.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "lexicon.web.languages.reader_language",
    "lexicon.web.security.RequestLimit",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "lexicon.urls"
WSGI_APPLICATION = "lexicon.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_BUNDLED / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "lexicon.web.navigation.navigation",
            ]
        },
    }
]
FORM_RENDERER = "lexicon.web.components.FormRenderer"
STATIC_URL = "/static/"
STATICFILES_DIRS = [_PACKAGE / "static"]
# Served straight from the packages, so that an installation needs no collectstatic.
WHITENOISE_USE_FINDERS = True
UNFOLD = {
    "SITE_TITLE": "Termloom",
    "SITE_HEADER": "Termloom",
    "SITE_SUBHEADER": gettext_lazy("Administration"),
    "SITE_ICON": f"{STATIC_URL}termloom/icon.svg",
    "SITE_FAVICONS": [{"rel": "icon", "href": f"{STATIC_URL}termloom/icon.svg"}],
    "STYLES": [f"{STATIC_URL}termloom/admin.css"],
}
LANGUAGE_CODE = "en-gb"
LANGUAGES = [("en-gb", "English"), ("ja", "日本語"), ("zh-hans", "简体中文")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_HTTPONLY = True
LANGUAGE_COOKIE_SAMESITE = "Lax"
FORMAT_MODULE_PATH = "lexicon.locale"
LOCALE_PATHS = [_PACKAGE / "locale"]
TIME_ZONE = CELERY_TIMEZONE = configuration.time_zone(env.str("TIME_ZONE", "") or "UTC")
USE_TZ = True
MAX_UPLOAD_BYTES: int = configuration.number(env, "MAX_UPLOAD_MB", 2048) * 2**20
DATA_UPLOAD_MAX_NUMBER_FILES = 1000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

# Security

DEBUG: bool = env.bool("DEBUG", False)
SECRET_KEY = env.str("SECRET_KEY", "") or configuration.secret_key(HOME_DIR)
SITE_URL: str = configuration.site_url(env.str("URL", ""))
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("ALLOWED_HOSTS", default=[])]
if SITE_URL:
    ALLOWED_HOSTS.append(urlsplit(SITE_URL).hostname)
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
BEHIND_TLS_PROXY = SITE_URL.startswith("https://")
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = BEHIND_TLS_PROXY
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = BEHIND_TLS_PROXY
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if BEHIND_TLS_PROXY else 0
SECURE_REDIRECT_EXEMPT = [r"^health/$"]
TRUSTED_PROXY: str = env.str("TRUSTED_PROXY", "") or "127.0.0.1"
REQUESTS_PER_MINUTE: int = configuration.number(env, "REQUESTS_PER_MINUTE", 1200)

# Signing in

AUTHENTICATION_BACKENDS = [
    "django.contrib.auth.backends.ModelBackend",
    "allauth.account.auth_backends.AuthenticationBackend",
]
AUTH_PASSWORD_VALIDATORS: list[dict[str, Any]] = [
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
ACCOUNT_ADAPTER = "lexicon.site.accounts.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Termloom] "
# An address can reset the password, so changing it asks for the password again.
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# The limit per address leaves room for an office behind one router on a Monday morning.
ACCOUNT_RATE_LIMITS = {"login": "120/m/ip", "login_failed": "20/m/ip,5/5m/key"}

EMAIL_URL: str = env.str("EMAIL_URL", "")
vars().update(configuration.mail(EMAIL_URL))
DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", "") or f"termloom@{urlsplit(SITE_URL).hostname or 'localhost'}"
WEBHOOK_HOSTS = [host.strip().lower() for host in env.list("WEBHOOK_HOSTS", default=[]) if host.strip()]

SOCIALACCOUNT_ADAPTER = "lexicon.site.accounts.SocialAccountAdapter"
OIDC_DOMAINS = {domain.strip().lower() for domain in env.list("OIDC_DOMAINS", default=[])}
if env.str("OIDC_ISSUER", ""):
    INSTALLED_APPS.append("allauth.socialaccount.providers.openid_connect")
    SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"OAUTH_PKCE_ENABLED": True, "APPS": [configuration.oidc_client(env)]}}

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "lexicon.web.api.requests.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["lexicon.web.api.requests.BoundedJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "lexicon.web.api.requests.AlwaysJSON",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "lexicon.site.api_errors.answer",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Termloom",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "SORT_OPERATIONS": False,
    "SORT_OPERATION_PARAMETERS": False,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "AUTHENTICATION_WHITELIST": ["lexicon.web.api.requests.TokenAuthentication"],
    "POSTPROCESSING_HOOKS": ["lexicon.web.api.schema.add_refusals"],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": (env.str("LOG_LEVEL", "") or "WARNING").upper()},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "waitress.queue": {"level": "ERROR"}},
}
