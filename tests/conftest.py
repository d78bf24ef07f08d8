import pytest
from django.contrib.auth.models import User
from django.test import Client

from cat_app.classes.roles import give_roles


def _person(name, teacher=False, author=False):
    user = User.objects.create_user(name, password="a long password")
    give_roles(user, teacher, author)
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
