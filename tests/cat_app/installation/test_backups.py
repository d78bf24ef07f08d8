"""Backups, moving between databases, and opening what earlier versions stored."""

import asyncio
import gzip
import json
import os
import sqlite3
from contextlib import closing
from itertools import cycle
from uuid import uuid4
from zipfile import ZipFile

import pytest
from django.contrib.auth.models import Group, User
from django.core.management import CommandError
from django.db import IntegrityError, OperationalError, connection

from benchmarks.load import sign_in
from cat_app.classes.models import Assignment, SchoolClass
from cat_app.delivery.answering import submit
from cat_app.delivery.evidence import result_of
from cat_app.delivery.models import HAS_RESULT, Attempt
from cat_app.delivery.record.keeping import keep_up
from cat_app.delivery.record.models import Occasion, Record
from cat_app.delivery.sitting import Sitting, locked
from cat_app.demo.models import Demo
from cat_app.installation import backups
from cat_app.installation.database import is_locked
from cat_app.jobs.models import Job
from cat_app.jobs.running import claim, perform
from cat_app.records.personal_data import attempt_record
from itembank.models import Assessment
from tests.cat_app.installation.hall import hall_for
from tests.helpers import ROOT, read_bank, run
from tests.servers import Installation, running

STORED = ROOT / "tests" / "stored"
VERSIONS = [1, 2, 3]  # Of the database. Each holds the same records.


def refusal(*command):
    with pytest.raises(CommandError) as raised:
        run(*command)
    return str(raised.value)


def members(backup):
    with ZipFile(backup) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(path, contents):
    with ZipFile(path, "w") as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    return path


def records():
    """Every attempt as teachers read it, with its result recomputed from answers and release."""
    sittings = [Sitting.of(each) for each in Attempt.objects.all()]
    assert all(result_of(each.release, each.steps) == each.attempt.result for each in sittings)
    return json.loads(json.dumps([attempt_record(each) for each in sittings], default=str))


def assert_holds_version_one():
    stored = json.loads((STORED / "records-1.json").read_text())
    for attempt in stored:
        # An assignment that had no name of its own is given its test's. No answer was timed then.
        attempt |= {"assignment_name": attempt["test"], "unreliable": False}
        for answer in attempt["answers"]:
            answer |= {"seconds": None, "too_fast": False}
    assert records() == stored
    exported = run("export_bank", "everything")
    assert read_bank(exported) == read_bank(STORED / "bank-format-1.yaml")


def assert_its_attempts_seed_the_records():
    keep_up()
    finished = Attempt.objects.filter(HAS_RESULT, examinee__isnull=False)
    assert {*Occasion.objects.values_list("attempt")} == {*finished.values_list("pk")} != set()
    assert all(each.result["asked"] for each in Record.objects.all())
    assert not Assignment.objects.filter(fresh_start=False).exists()
    assert not SchoolClass.objects.filter(assignments__isnull=False, course=None).exists()


def assert_the_running_attempt_takes_an_answer():
    before = Attempt.objects.get(finished=None)
    with locked(before.pk) as sitting:
        submit(sitting, sitting.current.position, {}, give_up=True)
    after = Sitting.of(Attempt.objects.get(pk=before.pk))
    assert after.attempt.result == result_of(after.release, after.steps) != before.result
    assert after.attempt.answered == before.answered + 1


@pytest.mark.database
@pytest.mark.parametrize("version", VERSIONS)
def test_a_stored_sqlite_database_opens_whole_and_moves_to_any_database(
    tmp_path, inside, empty, version
):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/centiban.sqlite3").write_bytes(
        gzip.decompress((STORED / f"database-{version}.sqlite3.gz").read_bytes())
    )
    with inside(Installation(tmp_path)):
        run("upgrade")
        run("backup", tmp_path / "moving.zip")
        assert_holds_version_one()
    with inside(empty):
        run("restore", tmp_path / "moving.zip")
        assert_holds_version_one()
        # Every row is as it was, its times included. Only the record of migrations is new.
        run("backup", tmp_path / "moved.zip")
        before, after = (members(tmp_path / name) for name in ("moving.zip", "moved.zip"))
        assert list(before) == list(after)
        for name in before:
            assert rows(before[name]) == rows(after[name]), name
        assert_its_attempts_seed_the_records()
        assert_the_running_attempt_takes_an_answer()
        # New rows must not collide with the restored ones' keys.
        assert len(hall_for(empty, 2)) == 2


def rows(member):
    """PostgreSQL keeps neither the order of rows nor that of a JSON object's keys."""
    return sorted(json.dumps(json.loads(line), sort_keys=True) for line in member.splitlines())


@pytest.mark.database
@pytest.mark.parametrize("version", VERSIONS)
def test_a_stored_backup_restores_and_replaces_nothing_unasked(inside, new, tmp_path, version):
    backup = STORED / f"backup-{version}.zip"
    (damaged := tmp_path / "damaged.zip").write_bytes(backup.read_bytes()[:-500])
    with inside(new):
        assert "add --replace" in refusal("restore", backup)
        assert "is damaged" in refusal("restore", damaged, "--replace")
        assert "before-restore.zip" in run("restore", backup, "--replace")
        assert_holds_version_one()
        authors = Group.objects.get(name="Authors").permissions
        assert authors.get(codename="view_job").content_type.app_label == "jobs"


@pytest.mark.database
def test_a_job_that_waited_in_an_earlier_versions_backup_is_run(inside, empty, tmp_path):
    contents, key = members(STORED / "backup-3.zip"), uuid4()
    assessment = json.loads(contents["itembank_assessment.jsonl"].splitlines()[0])[0]
    parameters = {"assessments": [assessment], "examinees": 10, "seed": 0}
    row = [str(key), "simulate", "Waiting", parameters, "2026-01-01 09:00:00+00:00", "waiting"]
    row += [0, None, 0, "", None, {}, "", None]
    contents["analysis_job.jsonl"] += json.dumps(row).encode()
    with inside(empty):
        run("restore", zipped(tmp_path / "waiting.zip", contents))
        perform(claim(key))
        job = Job.objects.get(pk=key)
        assert (job.status, job.created.isoformat()) == ("done", "2026-01-01T09:00:00+00:00")
        assert str(Assessment.objects.get(pk=assessment)) in job.report


def test_a_backup_restores_over_a_damaged_database(inside, new_on_sqlite, tmp_path):
    (tmp_path / "data/centiban.sqlite3").write_bytes(b"not a database" * 1000)
    # As separate processes, since the commands' own checks must get past the damage too.
    restore = ("restore", STORED / "backup-1.zip")
    assert "cannot be read" in new_on_sqlite.manage(*restore, check=False).stderr
    assert "damaged.sqlite3" in new_on_sqlite.manage(*restore, "--replace").stdout
    with inside(new_on_sqlite):
        assert_holds_version_one()


def test_a_locked_database_is_told_from_a_faulty_one_by_its_code(inside, new_on_sqlite, tmp_path):
    with (
        inside(new_on_sqlite),
        connection.cursor() as cursor,
        closing(sqlite3.connect(tmp_path / "data/centiban.sqlite3")) as other,
    ):
        other.execute("BEGIN IMMEDIATE")
        cursor.execute("PRAGMA busy_timeout = 0")
        for statement, expected in [("BEGIN IMMEDIATE", True), ("SELECT * FROM locked", False)]:
            with pytest.raises(OperationalError, match="locked") as raised:
                cursor.execute(statement)
            assert is_locked(raised.value) == expected


@pytest.mark.database
def test_an_upgrade_backs_up_first_and_that_backup_restores(inside, new):
    with inside(new):
        run("migrate", "demo", "zero")
        assert "run `upgrade` first" in refusal("export_bank", "any")
        assert "before upgrading" in run("upgrade")
        [backup] = (new.folder / "data/backups").iterdir()
        assert "demo_demo.jsonl" not in members(backup)
        run("restore", backup, "--replace")
        assert (User.objects.get().username, Demo.objects.count()) == ("admin", 0)


def test_a_backup_overwrites_only_an_earlier_backup(inside, new_on_sqlite, tmp_path):
    with inside(new_on_sqlite):
        assert "would be lost" in refusal("backup", tmp_path / "data/centiban.sqlite3")
        os.mkfifo(pipe := tmp_path / "pipe")
        assert "would be lost" in refusal("backup", pipe) and pipe.is_fifo()
        run("backup", tmp_path)
        [made] = tmp_path.glob("*-backup.zip")
        run("backup", made)


def test_a_final_slash_names_a_folder_even_if_it_is_yet_to_be_made(inside, new_on_sqlite, tmp_path):
    with inside(new_on_sqlite):
        run("backup", f"{tmp_path}/nightly/")
    [made] = (tmp_path / "nightly").iterdir()
    assert "manifest.json" in members(made)


def test_what_a_later_version_made_is_neither_backed_up_nor_restored(inside, new_on_sqlite):
    contents = {"manifest.json": json.dumps({"migrations": [["jobs", "0999_later"]]})}
    with inside(new_on_sqlite), connection.cursor() as cursor:
        assert "later version" in refusal("restore", zipped(new_on_sqlite.folder / "b", contents))
        cursor.execute("INSERT INTO django_migrations VALUES (999, 'jobs', '0999_later', '')")
        assert "later version" in refusal("backup")


@pytest.mark.database
def test_a_running_server_can_be_backed_up_but_not_restored_or_migrated(
    tmp_path, inside, empty, monkeypatch
):
    with running(tmp_path, "--no-demo") as site, inside(site):
        asyncio.run(sign_in(hall := hall_for(site, 5)))
        turns, name_of_member = cycle(hall), backups._member
        for _ in range(11):
            asyncio.run(next(turns).answer())

        def after_an_answer(model):
            asyncio.run(next(turns).answer())
            return name_of_member(model)

        with monkeypatch.context() as patch:
            patch.setattr(backups, "_member", after_an_answer)
            run("backup", tmp_path / "live.zip")
        assert "stop the servers" in refusal("restore", STORED / "backup-1.zip", "--replace")
        connection.close()
        assert Attempt.objects.filter(release__bank_key="everything").count() == 0
        run("migrate", "demo", "zero")
        assert "stop the servers" in refusal("upgrade")
    with inside(empty):
        run("restore", tmp_path / "live.zip")
        # The snapshot began as the first table was read, after one more answer.
        assert sum(len(attempt["answers"]) for attempt in records()) >= 12
        assert sum(Attempt.objects.values_list("answered", flat=True)) == 12


@pytest.mark.database
def test_a_restore_that_fails_part_way_changes_nothing(inside, empty, tmp_path):
    contents = members(STORED / "backup-1.zip") | {"classes_examinee.jsonl": b""}
    with inside(empty):
        run("restore", STORED / "backup-1.zip")
        with pytest.raises(IntegrityError):
            run("restore", zipped(tmp_path / "part.zip", contents), "--replace")
        assert_holds_version_one()
