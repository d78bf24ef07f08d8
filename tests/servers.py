"""Real servers for tests, each with its own data, on loopback."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg2
import pytest

from tests.helpers import ROOT

POSTGRESQL = os.environ.get("TEST_DATABASE_URL", "")


def need(found, what):
    """On a machine that has only Python these tests skip; CI must have everything."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
    return found


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)
    return outcome


@contextmanager
def scratch_database():
    """The address of an empty database of the kind under test; empty text for SQLite."""
    if not POSTGRESQL:
        yield ""
        return
    name, connection = f"centiban_{uuid4().hex}", psycopg2.connect(POSTGRESQL)
    connection.autocommit = True
    connection.cursor().execute(f"CREATE DATABASE {name}")
    try:
        yield urlsplit(POSTGRESQL)._replace(path=f"/{name}").geturl()
    finally:
        connection.cursor().execute(f"DROP DATABASE {name} WITH (FORCE)")
        connection.close()


class Installation:
    """One data directory, driven through manage.py as a user would."""

    def __init__(self, folder, database="", **variables):
        self.folder, self.port, self.process = folder, free_port(), None
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = os.environ | {"CENTIBAN_DATA": str(folder / "data"), "DATABASE_URL": database}
        self.env |= {"DJANGO_SETTINGS_MODULE": "cat_app.settings", **variables}
        self.passwords = {}

    def manage(self, *arguments, check=True):
        command = [sys.executable, ROOT / "manage.py", *map(str, arguments)]
        done = subprocess.run(command, env=self.env, capture_output=True, text=True)
        assert not check or done.returncode == 0, done.stderr
        return done

    def python(self, code):
        """What some code prints, run in Django's shell with the models imported."""
        return self.manage("shell", "--verbosity=0", "--command", code).stdout.strip()

    def start(self, *options):
        log = self.folder / "server.log"
        command = [sys.executable, ROOT / "manage.py", "start", f"--port={self.port}", *options]
        with log.open("w") as output:
            self.process = subprocess.Popen(command, env=self.env, stdout=output, stderr=output)
        wait_for(lambda: "Ctrl-C" in self.log or self.process.poll() is not None)
        assert self.process.poll() is None, self.log
        self.passwords |= dict(re.findall(r"username (\S+) +password (\S+)", self.log))
        self.code = next(iter(re.findall(r"code (\S+)", self.log)), None)
        return self

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    @property
    def log(self):
        return (self.folder / "server.log").read_text()


@contextmanager
def running(folder, *options, **variables):
    with scratch_database() as database:
        installation = Installation(folder, database, **variables)
        try:
            yield installation.start(*options)
        finally:
            installation.kill()
