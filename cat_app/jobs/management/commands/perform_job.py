import os
import sys
import time
from argparse import ArgumentParser
from contextlib import suppress
from threading import Thread
from typing import Any

from django.core.management.base import BaseCommand

from cat_app.jobs.models import Job
from cat_app.jobs.queue import KINDS
from cat_app.jobs.running import give_back, perform

_CHECK_SECONDS = 0.2


class Command(BaseCommand):
    help = "Run by a worker, to do one long job in a process of its own."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("job")
        parser.add_argument("tries", type=int)

    def handle(self, *args: Any, **options: Any) -> None:
        if job := Job.objects.filter(pk=options["job"], tries=options["tries"]).first():
            if hasattr(os, "nice") and not KINDS[job.kind].awaited:
                os.nice(10)  # Examinees come first.
            Thread(target=_stop_with_the_worker, args=[job], daemon=True).start()
            try:
                perform(job)
            except KeyboardInterrupt:  # Ctrl-C reaches this process as well as the worker.
                give_back(job)


def _stop_with_the_worker(job: Job) -> None:
    """The worker reads this process's output, so writing fails as soon as it has gone."""
    with suppress(OSError):
        while True:
            os.write(sys.stdout.fileno(), b"\n")
            time.sleep(_CHECK_SECONDS)
    try:
        give_back(job)
    finally:
        os._exit(0)  # `sys.exit` would end only this thread.
