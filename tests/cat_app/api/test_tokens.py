import re

import pytest
from django.core.management import CommandError

from cat_app.api.models import Token
from tests.cat_app.api.school import Caller
from tests.helpers import run


def test_a_token_is_shown_once_stored_hashed_and_revoked_only_by_its_owner(teacher, other_teacher):
    page = teacher.post("/api/tokens/", {"name": "Game"})
    [secret] = re.findall(r"centiban_[\w-]{40,}", page.text)
    assert page["Cache-Control"] == "no-store"
    assert secret not in teacher.get("/api/tokens/").text
    assert secret[-20:] not in str(list(Token.objects.values()))
    assert "already a token" in teacher.post("/api/tokens/", {"name": "Game"}).text

    caller, revoke = Caller(secret), f"/api/tokens/{Token.objects.get().pk}/revoke/"
    roles = {"teacher": True, "author": False, "head_of_department": False}
    assert caller.get("me/") == {"username": "teacher"} | roles
    assert Token.objects.get().last_used
    assert "Revoke Game" not in other_teacher.get("/api/tokens/").text
    assert other_teacher.post(revoke).status_code == 404
    teacher.post(revoke)
    assert "revoked" in caller.get("me/", 401)["message"]


def test_the_command_makes_lists_and_revokes(author):
    caller = Caller(run("api_token", "make", "author", "Script").strip())
    assert "never used" in run("api_token", "list", "author")
    assert caller.get("me/")["author"]
    with pytest.raises(CommandError, match="Script"):
        run("api_token", "revoke", "author", "Scrip")
    with pytest.raises(CommandError, match="account"):
        run("api_token", "make", "nobody", "Script")
    run("api_token", "revoke", "author", "Script")
    caller.get("me/", 401)


def test_a_deactivated_accounts_token_stops_working(teacher):
    caller = Caller.of(teacher.user)
    teacher.user.is_active = False
    teacher.user.save()
    caller.get("me/", 401)


def test_what_is_refused_before_the_api_has_the_apis_shape(client, settings):
    settings.MAX_REQUEST_BYTES = 10
    large = client.post("/api/v1/banks/", "x" * 11, content_type="application/yaml")
    assert (large.status_code, large.json()["code"]) == (413, "too_large")
    null = client.get("/api/v1/banks/?page=%00")
    assert null.status_code == 400
    assert null.json() == {
        "code": "invalid",
        "message": "An address cannot hold a null character.",
        "problems": [],
    }
    assert "<h1" in client.get("/?page=%00").text
