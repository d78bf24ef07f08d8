"""Real servers on loopback, for benchmarks and tests. Each is ended by whoever started it."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self, TypeVar

from benchmarks.harness import ROOT, Unavailable

T = TypeVar("T")


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def wait_for(condition: Callable[[], T], seconds: float = 600) -> T:
    """The limit is generous, because a long job gets little of a busy machine."""
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError("it never happened")
        time.sleep(0.1)
    return outcome


class Process:
    """A program and its children, which can be killed and started again."""

    def __init__(self, command: Sequence[object], log: Path, ready: str, **options: Any) -> None:
        self.command, self.log_path, self.ready = list(map(str, command)), log, ready
        self.options: dict[str, Any] = {"cwd": ROOT} | options
        self.start()

    @property
    def log(self) -> str:
        return self.log_path.read_text()

    def start(self) -> None:
        with self.log_path.open("a") as output:
            before = self.log.count(self.ready)
            self.process = subprocess.Popen(
                self.command, stdout=output, stderr=output, start_new_session=True, **self.options
            )
        wait_for(lambda: self.log.count(self.ready) > before or self.process.poll() is not None)
        if self.process.poll() is not None:
            raise RuntimeError(self.log)

    def children(self) -> list[int]:
        pid = self.process.pid
        return [int(each) for each in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]

    def kill(self) -> None:
        """Without warning, as a power cut would."""
        if self.process.poll() is not None:
            return
        if sys.platform == "linux":
            self.process.send_signal(signal.SIGSTOP)  # So that it starts no more children.
            wait_for(lambda: _state(self.process.pid) in "TZ")
            for pid in (children := self.children()):  # PostgreSQL's leave its process group.
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
            os.killpg(self.process.pid, signal.SIGKILL)
            # Until they have gone, they hold ports and memory that the next start needs.
            wait_for(lambda: all(_state(pid) in "ZX" for pid in children))
        self.process.kill()
        self.process.wait()


def _state(pid: int) -> str:
    """Linux's letter for it: T if it is stopped, and Z or X if it has ended."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0]
    except (FileNotFoundError, ProcessLookupError):
        return "X"


class Installation:
    """One data directory, driven through its commands as a user would."""

    def __init__(self, folder: Path, database: str = "", **variables: str) -> None:
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = os.environ | {"CENTIBAN_DATA": str(folder / "data"), "DATABASE_URL": database}
        self.env["CENTIBAN_NOTICE_RUSHING"] = "false"  # Or instant answers would not be scored.
        self.env["CENTIBAN_INSTALL_COURSE"] = "false"  # Or it would compete for the processor.
        self.env |= {"DJANGO_SETTINGS_MODULE": "cat_app.settings", **variables}
        self.program: list[object] = [sys.executable, ROOT / "manage.py"]
        self.processes: list[Process] = []
        self.passwords: dict[str, str] = {}

    def manage(self, *arguments: object, check: bool = True) -> subprocess.CompletedProcess[str]:
        command = list(map(str, [*self.program, *arguments]))
        done = subprocess.run(command, env=self.env, capture_output=True, text=True)
        if check and done.returncode:
            raise RuntimeError(done.stderr)
        self.passwords |= dict(re.findall(r"username (\S+) +password (\S+)", done.stdout))
        return done

    def python(self, code: str) -> str:
        """What some code prints, run in Django's shell with the models imported."""
        names = "from django.conf import settings; from django.db import connection\n"
        return self.manage("shell", "--verbosity=0", "--command", names + code).stdout.strip()

    def start(self, *options: str) -> Self:
        command = [*self.program, "start", f"--port={self.port}", *options]
        log = self._run(command, "server", "Ctrl-C", cwd=self.folder).log
        self.passwords |= dict(re.findall(r"username (\S+) +password (\S+)", log))
        self.code = next(iter(re.findall(r"code (\S+)", log)), None)
        return self

    def wait_for_job(self, kind: str) -> None:
        """Until the server's log says that one of this kind is done."""
        ending = wait_for(lambda: re.search(rf"\({kind}\) is (\w+)", self.log))
        if not ending or ending[1] != "done":
            raise RuntimeError(self.log)

    def gunicorn(self) -> Process:
        command = [
            sys.executable,
            "-m",
            "gunicorn",
            "cat_app.wsgi",
            "-c",
            "python:cat_app.gunicorn",
        ]
        return self._run([*command, "--bind", f"127.0.0.1:{self.port}"], "server", "Listening at")

    def worker(self) -> Process:
        command = [sys.executable, "-m", "celery", "-A", "cat_app.celery", "worker", "-c", 1]
        return self._run([*command, "-l", "info", "--without-mingle"], "worker", "ready.")

    def kill(self) -> None:
        for process in self.processes:
            process.kill()

    @property
    def log(self) -> str:
        return (self.folder / "server.log").read_text()

    def _run(self, command: list[object], name: str, ready: str, **options: Any) -> Process:
        self.processes.append(
            Process(command, self.folder / f"{name}.log", ready, env=self.env, **options)
        )
        return self.processes[-1]


@contextmanager
def redis(folder: Path) -> Iterator[tuple[Process, str]]:
    if not shutil.which("redis-server"):
        raise Unavailable("install redis-server")
    command = ["redis-server", "--bind", "127.0.0.1", "--port", port := free_port(), "--save", ""]
    process = Process(command, folder / "redis.log", "Ready to accept", cwd=folder)
    try:
        yield process, f"redis://127.0.0.1:{port}/0"
    finally:
        process.kill()


@contextmanager
def postgresql() -> Iterator[tuple[Process, str]]:
    """A cluster of its own, with PostgreSQL's default settings."""
    found = [*map(str, Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    if not (initdb := found[0]):
        raise Unavailable("install PostgreSQL")
    with TemporaryDirectory() as folder:
        owner: dict[str, Any] = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(folder, "postgres")
            owner["user"] = "postgres"
        arguments = ["-D", f"{folder}/db", "-A", "trust", "-U", "postgres", "-E", "UTF8", "-N"]
        subprocess.run([initdb, *arguments], check=True, capture_output=True, **owner)
        command = [Path(initdb).with_name("postgres"), "-D", f"{folder}/db", "-k", folder]
        command += ["-h", "127.0.0.1", "-p", str(port := free_port())]
        process = Process(command, Path(folder, "log"), "ready to accept connections", **owner)
        try:
            yield process, f"postgresql://postgres@127.0.0.1:{port}/postgres"
        finally:
            process.process.send_signal(signal.SIGINT)
            process.process.wait()
