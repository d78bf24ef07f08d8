"""Against a real server with the demo: the manual's client, and schemathesis."""

import re
import subprocess
import sys

import pytest
import requests

from tests.helpers import ROOT
from tests.servers import running


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    # Generated requests may ask for huge simulations, which are left waiting.
    with running(tmp_path_factory.mktemp("site"), CENTIBAN_LONG_JOBS="0") as installation:
        installation.token = installation.manage("api_token", "make", "admin", "T").stdout.strip()
        yield installation
        assert "Traceback" not in installation.log


def test_the_manuals_client_plays_a_game(site, tmp_path):
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL))
    (tmp_path / "game.yaml").write_text(blocks["yaml"])
    env = site.env | {"CENTIBAN_URL": site.url, "CENTIBAN_TOKEN": site.token}
    command = [sys.executable, "-c", blocks["python"]]
    done = subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.startswith("Balancing loads likely_mastered"), done.stderr


def real_ids(site):
    """One of each kind of thing, all within the token's reach."""
    headers = {"Authorization": f"Bearer {site.token}"}

    def call(method, path, **fields):
        address = f"{site.url}/api/v1/{path}/"
        reply = requests.request(method, address, headers=headers, json=fields or None)
        reply.raise_for_status()
        return reply.json()

    bank, release = (call("GET", kind)["results"][-1] for kind in ("banks", "releases"))
    group = call("POST", "classes", name="Class 1")["id"]
    pupil = call("POST", f"classes/{group}/pupils", names=["Pupil 1"])["added"][0]["id"]
    assignment = call("POST", "assignments", school_class=group, release=release["id"])["id"]
    return {
        "banks": bank["id"],
        "releases": release["id"],
        "classes": group,
        "pupils": pupil,
        "assignments": assignment,
        "attempts": call("POST", "attempts/start", assignment=assignment, pupil=pupil)["attempt"],
        "jobs": call("POST", "jobs/simulate", assessments=[bank["assessments"][0]["id"]])["id"],
    }


def test_schemathesis_finds_nothing(site, tmp_path):
    """Every check is on. Real ids are supplied, or most requests would end at a 404."""
    (tmp_path / "schemathesis.toml").write_text(
        "".join(
            f'[[operations]]\ninclude-path-regex = "^/api/v1/{kind}/.id./"\n'
            f'exclude-method = "DELETE"\nparameters = {{ "path.id" = {id!r} }}\n'
            for kind, id in real_ids(site).items()
        )
    )
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{site.url}/api/v1/schema/"]
    command += [f"--header=Authorization: Bearer {site.token}", "--checks=all", "--no-color"]
    command += ["--seed=1", "--max-examples=5", "--generation-database=none"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-12_000:] + done.stderr
