"""One settings file for a laptop and for a cluster. docs/administrators.md lists the variables."""

import gc
import os
import re
import secrets
from datetime import timedelta
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit
from zoneinfo import available_timezones

import environ
import platformdirs
import tzlocal

from itembank import limits

# The engine's matrices are small, and a server has better uses for its other cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# A large bank is millions of small objects. At Python's default threshold, garbage collection
# takes a quarter of the time needed to check one.
gc.set_threshold(20_000)

env = environ.Env()
_package = Path(__file__).resolve().parent
# A wheel keeps these inside the package, and a clone keeps them beside it.
_assets = _package if (_package / "templates").is_dir() else _package.parent

DATA_DIR = Path(env.str("CENTIBAN_DATA", "") or platformdirs.user_data_dir("centiban")).resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)


def _stored_secret() -> str:
    path = DATA_DIR / "secret"
    if not path.exists():
        # Written whole under another name first: workers that start together must agree on one.
        draft = path.with_suffix(f".{os.getpid()}")
        draft.touch(mode=0o600)
        try:
            with draft.open("w") as file:
                file.write(secrets.token_urlsafe(50))
                file.flush()
                os.fsync(file.fileno())  # Or a power cut could leave an empty secret for good.
            os.link(draft, path)
        except FileExistsError:
            pass
        finally:
            draft.unlink()
    return path.read_text()


def _whole_number(name: str, default: int, least: int) -> int:
    given = env.str(name, "").strip() or str(default)
    if not given.isdecimal() or int(given) < least:
        raise SystemExit(f"{name} should be a whole number, {least} or more, not {given}")
    return int(given)


SECRET_KEY = env.str("CENTIBAN_SECRET_KEY", "") or _stored_secret()
DEBUG = env.bool("CENTIBAN_DEBUG", False)

# The address that people type. Without it, a classroom may use any of the machine's addresses.
PUBLIC_URL = env.str("CENTIBAN_URL", "").rstrip("/").lower()
if PUBLIC_URL and not re.fullmatch(r"https?://[^\s/?#@]+", PUBLIC_URL):
    raise SystemExit(f"CENTIBAN_URL should be like https://tests.school.example, not {PUBLIC_URL}")
ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname, "127.0.0.1", "localhost"] if PUBLIC_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
BEHIND_PROXY = PUBLIC_URL.startswith("https://")
if BEHIND_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "cat_app.installation.admin_site.CentibanAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "axes",
    "itembank",
    "cat_app.installation",
    "cat_app.jobs",
    "cat_app.classes",
    "cat_app.delivery",
    "cat_app.delivery.record",
    "cat_app.reports",
    "cat_app.corrections",
    "cat_app.practice",
    "cat_app.analysis",
    "cat_app.course",
    "cat_app.demo",
    "cat_app.api",
    "cat_app.lti",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "cat_app.core.middleware.guard_requests",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "cat_app.core.middleware.ExplainRefusals",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "cat_app.urls"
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
                "cat_app.classes.roles.own_classes",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db("DATABASE_URL")}
else:
    DATABASES = {
        "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "centiban.sqlite3"}
    }
DATABASES["default"] |= {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # IMMEDIATE makes writers queue. Otherwise a transaction that reads and then writes can fail.
    # Without `secure_delete`, an erased pupil could still be read from the file.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
    }
else:
    # By default libpq waits for ever on a server that does not answer, and so would /health/.
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 10)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

IN_MEMORY_BROKER = "memory://localhost/"
CELERY_BROKER_URL = env.str("CELERY_BROKER_URL", "") or IN_MEMORY_BROKER
CELERY_IMPORTS = ["cat_app.jobs.tasks"]
# Long jobs get a process of their own anyway, and forking beside the sweep's thread can deadlock.
CELERY_WORKER_POOL = "threads"
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
# Sending a message is never retried, because workers also look for jobs in the database.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"polling_interval": 0.2}
    if CELERY_BROKER_URL == IN_MEMORY_BROKER
    # A frozen Redis still accepts connections, so reads need a time-out too.
    else {"socket_connect_timeout": 1, "socket_timeout": 2}
)
# A worker discards tasks that it does not know, so it must not read another program's queue.
CELERY_TASK_DEFAULT_QUEUE = "centiban"
JOB_LEASE = timedelta(seconds=_whole_number("CENTIBAN_JOB_LEASE_SECONDS", 30, least=1))
LONG_JOBS_AT_ONCE = _whole_number("CENTIBAN_LONG_JOBS", 2, least=0)
# Scripted pupils answer at once, so a load test turns this off to have their answers scored.
NOTICE_RUSHING = env.bool("CENTIBAN_NOTICE_RUSHING", True)
INSTALL_COURSE = env.bool("CENTIBAN_INSTALL_COURSE", True)  # At the first start.
DAILY_BACKUPS = _whole_number("CENTIBAN_DAILY_BACKUPS", 7, least=0)

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword")
]
LOGIN_URL, LOGIN_REDIRECT_URL, LOGOUT_REDIRECT_URL = "login", "classes", "home"
SESSION_COOKIE_AGE = 12 * 3600
SESSION_EXPIRE_AT_BROWSER_CLOSE = True
CSRF_FAILURE_VIEW = "cat_app.installation.views.stale_form"
# A whole school shares one IP address, so a lockout is for one username there, and is short.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = AXES_ENABLE_ADMIN = AXES_VERBOSE = False
AXES_CLIENT_IP_CALLABLE = "cat_app.core.addresses.client_address"
AXES_LOCKOUT_TEMPLATE = "registration/locked_out.html"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        # MathML spaces itself with style attributes. Style elements stay forbidden.
        "style-src-attr": ["'unsafe-inline'"],
    }
}
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000
MAX_REQUEST_BYTES = limits.UPLOAD_BYTES + 2**20

# DRF and drf-spectacular are not in INSTALLED_APPS: JSON needs none of their templates, and
# commands start sooner without them.
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["cat_app.api.access.AccountAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["cat_app.api.access.HasToken"],
    "DEFAULT_PARSER_CLASSES": ["cat_app.api.reading.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "cat_app.api.paging.Paging",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_METADATA_CLASS": None,
    "URL_FORMAT_OVERRIDE": None,
    "EXCEPTION_HANDLER": "cat_app.api.errors.refusal",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Centiban",
    "DESCRIPTION": "Adaptive diagnostic testing. A token can do what its account can on the pages.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [],  # Choices stay beside their fields.
}

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = env.str("CENTIBAN_TIME_ZONE", "") or tzlocal.get_localzone_name() or "UTC"
if env.str("CENTIBAN_TIME_ZONE", "") and TIME_ZONE not in available_timezones():
    raise SystemExit(f"CENTIBAN_TIME_ZONE should be a name like Europe/London, not {TIME_ZONE}")

STATIC_URL = "/static/"
_font_package = find_spec("ziamath")
assert _font_package and _font_package.origin
STATIC_DIR = _assets / "static"
STATICFILES_DIRS = [STATIC_DIR, ("fonts", Path(_font_package.origin).parent / "fonts")]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "cat_app.core.static_files.VersionedStorage"},
}
WHITENOISE_USE_FINDERS = True  # Nothing to collect before starting.
WHITENOISE_MAX_AGE = 600

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(name)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "cat_app": {"level": env.str("CENTIBAN_LOG_LEVEL", "INFO")},
        "waitress.queue": {"level": "ERROR"},
    },
}
