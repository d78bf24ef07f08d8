"""Against a real server with the demo: the manual's client, and schemathesis."""

import re
import subprocess
import sys

import pytest
import requests

from tests.helpers import ROOT
from tests.servers import running

pytestmark = pytest.mark.database


@pytest.fixture(scope="module")
def site(tmp_path_factory, demo_installation):
    folder = tmp_path_factory.mktemp("site")
    # Generated requests may ask for huge simulations, which are left waiting.
    with running(folder, copy_of=demo_installation, CENTIBAN_LONG_JOBS="0") as installation:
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
        "courses": bank["id"],
        "classes": group,
        "pupils": pupil,
        "assignments": assignment,
        "attempts": call("POST", "attempts/start", assignment=assignment, pupil=pupil)["attempt"],
        "jobs": call("POST", "jobs/simulate", assessments=[bank["assessments"][0]["id"]])["id"],
    }


def configuration(ids):
    """Without real ids, most requests would end at a 404."""
    supplied = {f"{kind}/.id./": {"path.id": id} for kind, id in ids.items()}
    supplied["assignments/$"] = {
        "body.school_class": ids["classes"],
        "body.release": ids["releases"],
    }
    supplied["attempts/start/"] = {
        "body.assignment": ids["assignments"],
        "body.pupil": ids["pupils"],
    }
    supplied["jobs/calibrate/"] = {"body.bank": ids["banks"]}
    return "".join(
        f'[[operations]]\ninclude-path-regex = "^/api/v1/{path}"\n[operations.parameters]\n'
        + "".join(f"{name!r} = {value!r}\n" for name, value in values.items())
        for path, values in supplied.items()
    )


def test_schemathesis_finds_nothing(site, tmp_path):
    (tmp_path / "schemathesis.toml").write_text(configuration(real_ids(site)))
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{site.url}/api/v1/schema/"]
    command += [f"--header=Authorization: Bearer {site.token}", "--checks=all", "--no-color"]
    command += ["--seed=1", "--max-examples=5", "--generation-database=none"]
    # Deleting comes last, so that the other requests have something to work on.
    for methods in ("--exclude-method=DELETE", "--include-method=DELETE"):
        done = subprocess.run([*command, methods], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout[-12_000:] + done.stderr
