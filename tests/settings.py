"""The real settings, kept away from the developer's own data directory and broker."""

import atexit
import os
import shutil
import tempfile

os.environ["CENTIBAN_DATA"] = tempfile.mkdtemp(prefix="centiban-tests-")
os.environ["CENTIBAN_TIME_ZONE"] = "Europe/Berlin"
# Scripted pupils answer at once, and mean it. The tests of rushing turn this on again.
os.environ["CENTIBAN_NOTICE_RUSHING"] = "false"
# Only the tests of the maths course wait for its thousands of tasks.
os.environ["CENTIBAN_INSTALL_COURSE"] = "false"
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
for name in ("CELERY_BROKER_URL", "CENTIBAN_URL", "CENTIBAN_DEBUG"):
    os.environ.pop(name, None)
# Tests start many processes, and each would otherwise compile the whole project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
atexit.register(shutil.rmtree, os.environ["CENTIBAN_DATA"], ignore_errors=True)

from cat_app.settings import *  # noqa: E402, F403
from cat_app.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # Or each new test client would first index every static file.
# A file and not memory, so that threads contend for it as they do in use.
on_sqlite = "sqlite" in DATABASES["default"]["ENGINE"]
test_name = str(DATA_DIR / "test.sqlite3") if on_sqlite else f"centiban_test_{os.getpid()}"
DATABASES["default"] |= {"TEST": {"NAME": test_name}, "CONN_MAX_AGE": 0}
if on_sqlite:  # This database need not outlast a power cut. Real servers keep the real setting.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
