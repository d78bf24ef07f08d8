"""Real servers for tests, each with its own data, on loopback."""

import os
from contextlib import contextmanager
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg2
import pytest

from benchmarks.servers import Installation, free_port, wait_for

__all__ = ["Installation", "free_port", "need", "running", "scratch_database", "wait_for"]

POSTGRESQL = os.environ.get("TEST_DATABASE_URL", "")


def need(found, what):
    """On a machine that has only Python these tests skip; CI must have everything."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
    return found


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


@contextmanager
def running(folder, *options, **variables):
    with scratch_database() as database:
        installation = Installation(folder, database, **variables)
        try:
            yield installation.start(*options)
        finally:
            installation.kill()
