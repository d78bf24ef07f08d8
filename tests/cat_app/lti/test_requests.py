"""The limits on every request to a platform."""

import gzip
import ssl
from threading import Event

import pytest

from cat_app.lti import services
from cat_app.lti.models import Course, Platform
from cat_app.lti.services import PlatformError
from tests.cat_app.lti.stand_in import DEPLOYMENT


@pytest.fixture
def course(lms):
    roster = f"{lms.url}/members"
    return Course(platform=Platform.objects.get(), deployment_id=DEPLOYMENT, roster_url=roster)


def answer_roster_with(lms, answer):
    usual = lms.reply
    lms.reply = lambda path, *rest: answer(*rest) if path == "/members" else usual(path, *rest)


def refusal(course):
    with pytest.raises(PlatformError) as raised:
        list(services.members(course))
    return raised.value


@pytest.mark.parametrize(
    ("status", "is_temporary"),
    [(301, False), (307, False), (404, False), (401, True), (429, True), (503, True)],
)
def test_a_status_says_whether_to_retry_and_no_redirect_is_followed(
    lms, course, status, is_temporary
):
    lms.failures = [status]
    error = refusal(course)
    assert (error.status, error.is_temporary) == (status, is_temporary)
    assert lms.requests == ["/token", "/members"]


def test_a_reply_that_is_too_long_is_not_retried(lms, course):
    answer_roster_with(lms, lambda *request: (200, " " * (20 * 2**20 + 1), {}))
    error = refusal(course)
    assert "over 20 MB" in str(error) and not error.is_temporary


def test_a_compressed_reply_is_neither_asked_for_nor_expanded(lms, course):
    asked = []

    def compressed(parameters, headers, body):
        asked.append(headers["Accept-Encoding"])
        return 200, gzip.compress(b'{"members": []}'), {"Content-Encoding": "gzip"}

    answer_roster_with(lms, compressed)
    assert "cannot be read" in str(refusal(course)) and asked == ["identity"]


def test_a_silent_platform_is_given_up_on(lms, course, monkeypatch):
    assert len(list(services.members(course))) == 4
    monkeypatch.setattr(services, "_TIMEOUT_SECONDS", 0.05)
    given_up = Event()
    answer_roster_with(lms, lambda *request: given_up.wait(120) and (200, b"", {}))
    error = refusal(course)
    given_up.set()
    assert "could not be reached" in str(error) and error.is_temporary


def test_the_token_does_not_follow_a_roster_to_another_origin(lms, course):
    elsewhere = lms.url.replace("localhost", "127.0.0.1")  # The same stand-in, by another name.
    link = {"Link": f'<{elsewhere}/elsewhere>; rel="next"'}
    answer_roster_with(lms, lambda *request: (200, {"members": []}, link))
    assert "another site" in str(refusal(course)) and "/elsewhere" not in lms.requests


def test_certificates_are_checked_against_the_systems_authorities():
    context = services._system_certificates()
    assert context.verify_mode == ssl.CERT_REQUIRED and context.check_hostname
    assert context.get_ca_certs() == ssl.create_default_context().get_ca_certs()
