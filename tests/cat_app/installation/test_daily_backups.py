"""The backups that `start` keeps by itself."""

import shutil
from datetime import date, timedelta
from itertools import count
from types import SimpleNamespace

import pytest

from cat_app.installation import daily_backups
from cat_app.installation.backups import check_backup
from cat_app.installation.daily_backups import back_up_daily, daily_folder
from cat_app.installation.database import database_bytes
from tests.helpers import run


@pytest.fixture
def next_day(inside, new, monkeypatch, settings):
    """Each call is a day's work, and gives the names of the files that are then kept."""
    days = (date(2030, 1, 1) + timedelta(days=number) for number in count())
    monkeypatch.setattr(daily_backups, "timezone", SimpleNamespace(localdate=days.__next__))
    settings.DAILY_BACKUPS = 2

    def work():
        back_up_daily()
        return sorted(each.stem for each in daily_folder().iterdir())

    with inside(new):
        yield work


@pytest.mark.database
def test_only_its_own_oldest_backups_are_deleted(next_day):
    assert next_day() == ["2030-01-01"]
    shutil.copy(daily_folder() / "2030-01-01.zip", daily_folder() / "2029-renamed.zip")
    run("backup", daily_folder() / "2029-12-31.zip")
    (daily_folder() / "2029-12-30.zip").write_text("Not a backup.")
    (daily_folder() / ".2030-01-01.zip.123.unfinished").touch()
    next_day()
    assert next_day() == ["2029-12-30", "2029-12-31", "2029-renamed", "2030-01-02", "2030-01-03"]
    assert check_backup(daily_folder() / "2030-01-03.zip")


@pytest.mark.database
def test_on_a_nearly_full_disk_the_oldest_makes_way_but_never_the_latest(
    next_day, monkeypatch, settings, caplog
):
    def lack(size):
        # PostgreSQL's housekeeping can change the database's size between two readings.
        held = database_bytes()
        monkeypatch.setattr(daily_backups, "database_bytes", lambda: held)
        free = held + daily_backups._SPARE_BYTES - size
        monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=free))

    settings.DAILY_BACKUPS = 7
    next_day(), next_day()
    lack((daily_folder() / "2030-01-01.zip").stat().st_size + 1)
    assert next_day() == ["2030-01-01", "2030-01-02"]
    assert "too little room" in caplog.text
    lack(1)
    assert next_day() == ["2030-01-02", "2030-01-04"]
