import gc
from random import Random

import pytest
from django.contrib.auth.models import User
from django.test import Client

from cat_app.classes.roles import give_roles
from itembank.courses import maths_version
from tests.itembank.courses.small import Shipping
from tests.servers import Installation, scratch_database

# These start first, so that no worker is left with a long file when the others have finished.
_LONG = (
    "tests/scoring/calibration/test_right_values.py",
    "tests/browser/",
    "tests/test_docs.py",
    "tests/cat_app/api/test_served.py",
    "tests/cat_app/installation/",
)


@pytest.hookimpl(wrapper=True)  # Marks before `-m` chooses, and sorts after pytest-django has.
def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("django_db") or {"db", "transactional_db"} & {
            *item.fixturenames
        }:
            item.add_marker(pytest.mark.database)
    yield
    items.sort(key=lambda item: not item.nodeid.startswith(_LONG))


def pytest_collection_finish():
    gc.freeze()  # Modules and tests last the whole run, so need not be searched for garbage.


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, as tests of browsers and servers often wait."""
    return (yield) + 1


@pytest.fixture(autouse=True)
def seeded_attempts(monkeypatch):
    """An attempt's seed decides ties and the random question, so each test gets the same seeds."""
    monkeypatch.setattr("secrets.randbits", Random(0).getrandbits)


@pytest.fixture(autouse=True)
def patient_records(monkeypatch):
    """Records are updated for a limited time, which on a busy machine would leave some behind."""
    for module in ("reading", "keeping"):
        monkeypatch.setattr(f"cat_app.delivery.record.{module}.monotonic", lambda: 0)


@pytest.fixture(scope="session")
def demo_installation(tmp_path_factory):
    """For `running` to copy, which is much quicker than migrating and loading the demo again."""
    with scratch_database() as database:
        installation = Installation(tmp_path_factory.mktemp("demo"), database)
        installation.manage("upgrade", "--demo")
        yield installation


@pytest.fixture
def ship(tmp_path, monkeypatch):
    """Call it with skills and templates, and they are the maths course."""
    yield Shipping(tmp_path, monkeypatch)
    maths_version.cache_clear()


def _person(name, teacher=False, author=False, head=False):
    user = User.objects.create_user(name, password="a long password")
    give_roles(user, teacher, author, head)
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    client.user = user
    return client


@pytest.fixture
def teacher(db):
    """Each of these is a signed-in client, with its account as `user`."""
    return _person("teacher", teacher=True)


@pytest.fixture
def other_teacher(db):
    return _person("other-teacher", teacher=True)


@pytest.fixture
def author(db):
    return _person("author", author=True)


@pytest.fixture
def head(teacher):
    """The head of department to whom `teacher` is assigned."""
    client = _person("head", head=True)
    client.user.headship.teachers.add(teacher.user)
    return client
