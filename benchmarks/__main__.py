"""`python -m benchmarks [NAME ...]` runs those named, or all. Each is a module with a `main`."""

import os
import sys
from importlib import import_module
from tempfile import TemporaryDirectory

import django

from benchmarks.harness import Unavailable

NAMES = [
    *("narrowing", "large_course", "histories"),
    *("engine", "lengths", "calibration", "imports", "pages", "reports", "wrong_answers"),
    *(
        "verdicts",
        "placement",
        "term",
        "long_records",
        "learning",
        "api",
        "shapes",
        "bad_tasks",
        "class_reports",
        "department",
        "checks",
        "home",
        "load",
        "faults",
        "maths",
    ),
]


def main(names: list[str]) -> None:
    if strangers := set(names) - set(NAMES):
        sys.exit(f"There is no benchmark {', '.join(strangers)}. Choose from: {', '.join(NAMES)}")
    with TemporaryDirectory(prefix="centiban-benchmarks-") as data:
        # Never the user's own data, database or broker.
        os.environ.update(
            CENTIBAN_DATA=data, DATABASE_URL="", CELERY_BROKER_URL="", CENTIBAN_URL=""
        )
        os.environ.update(DJANGO_SETTINGS_MODULE="cat_app.settings", OPENBLAS_NUM_THREADS="1")
        django.setup()
        for name in names or NAMES:
            try:
                import_module(f"benchmarks.{name}").main()
            except Unavailable as reason:
                print(f"\n{name} was not run in full: {reason}")


main(sys.argv[1:])
