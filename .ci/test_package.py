"""A wheel, and an install from a git URL, each give a `centiban` that delivers the demo."""

import asyncio
import re
import subprocess
import sys

import pytest

from benchmarks.examinees import Browser
from benchmarks.servers import Installation
from itembank.courses import maths_version
from tests.helpers import ROOT


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    return folder


async def take_the_demo(port):
    visitor = Browser(port)
    for path in ("/static/site.css", "/static/django_htmx/htmx-2.min.js", "/try/"):
        await visitor.request(path)
    await visitor.request("/try/", {"start": 1})
    while task := re.search(r'action="(\S+/answer/)"', visitor.page):
        await visitor.request(task[1], {"dont_know": 1})
    return visitor.page


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_command_delivers_the_demo_from_another_directory(
    environment, tmp_path, source
):
    def pip(*arguments):
        subprocess.run([environment / "bin/pip", "--quiet", *arguments], check=True, cwd=tmp_path)

    pip("uninstall", "--yes", "centiban")
    if source == "wheel":
        pip("wheel", "--no-deps", ROOT)
    pip("install", *(tmp_path.glob("*.whl") if source == "wheel" else [f"git+{ROOT.as_uri()}"]))
    site = Installation(tmp_path)
    site.program = [environment / "bin/centiban"]
    code = "from itembank.courses import maths_version; print(maths_version())"
    found = subprocess.check_output([environment / "bin/python", "-c", code], cwd=tmp_path)
    assert found.decode().strip() == maths_version()  # Every file of the course is there.
    try:
        assert "You have not yet mastered" in asyncio.run(take_the_demo(site.start().port))
    finally:
        site.kill()
