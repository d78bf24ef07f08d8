"""What every benchmark shares: timing, the public data, and tables of results."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("CENTIBAN_PUBLIC_DATA", ROOT.parent / "shared" / "data"))
# A child's peak memory starts from its parent's, so a small process stands between.
_METER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss, file=sys.stderr)
"""


class Unavailable(Exception):
    """A peer or a data set is missing here. The message says how to get it."""


def public_data(*parts: str) -> Path:
    if not (path := DATA.joinpath(*parts)).exists():
        raise Unavailable(
            f"{path} is missing; set CENTIBAN_PUBLIC_DATA to the folder of public data"
        )
    return path


def cpu_seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The least processor time of several runs, which other programs disturb least."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


@dataclass(frozen=True)
class Finished:
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: bytes


def command(*arguments: object) -> Finished:
    """Run a command of manage.py from a cold start, and take its times and peak memory."""
    words = [sys.executable, "-c", _METER, sys.executable, ROOT / "manage.py", *arguments]
    with TemporaryFile() as output:
        done = subprocess.run(
            list(map(str, words)), stdout=output, stderr=subprocess.PIPE, text=True
        )
        if done.returncode:
            raise RuntimeError(done.stderr)
        seconds, cpu, kilobytes = map(float, done.stderr.split()[-3:])
        output.seek(0)
        return Finished(seconds, cpu, kilobytes / 1024, output.read())


def show(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """In Markdown, as docs/performance.md holds it. Rows are printed as they are measured."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
