"""Every request that this site makes to a platform."""

import json
import re
import time
from collections.abc import Iterator
from hashlib import sha256
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener
from uuid import uuid4

from django.core.cache import cache
from pydantic import TypeAdapter, ValidationError

from cat_app.lti.claims import CORE, RESULT_SCOPE, ROSTER_SCOPE, SCORE_SCOPE, Member, Result, Roster
from cat_app.lti.keys import sign
from cat_app.lti.models import Activity, Course, Platform, origin_of

_TIMEOUT_SECONDS, _MOST_BYTES, _MOST_PAGES = 10, 20 * 2**20, 500
_KEYS_KEPT_SECONDS, _KEYS_FRESH_SECONDS = 3600, 10
# Moodle answers 409 to a grade sent within the same second as the last, and Canvas 403 to
# a caller that is too quick.
_PASSING_STATUSES = {401, 403, 408, 409, 429}
_NEXT_PAGE = re.compile(r'<([^>]+)>[^<]*\brel\s*=\s*(?:"(?:[^"]* )?)?next\b', re.IGNORECASE)
_RESULTS = TypeAdapter(list[Result], config={"defer_build": True})


class PlatformError(Exception):
    """Its message never holds what the platform replied, which may name a pupil."""

    def __init__(self, message: str, may_pass: bool = True, status: int = 0) -> None:
        super().__init__(message)
        self.may_pass, self.status = may_pass, status


class _NoRedirects(HTTPRedirectHandler):
    """A redirect would carry the access token to wherever it led."""

    def redirect_request(self, *args: Any, **options: Any) -> None:
        return None


def public_key(platform: Platform, key_id: str) -> dict[str, Any] | None:
    """An unknown id may be a new key, but forged ones must not have us fetch without end."""
    name = _cache_name("keys", platform.keyset_url)
    fetched, keys = cache.get(name, (0, {}))
    if key_id not in keys and time.time() - fetched > _KEYS_FRESH_SECONDS:
        listed = _json(platform, _request(platform, platform.keyset_url)[0]).get("keys")
        usable = [each for each in listed if isinstance(each, dict)] if type(listed) is list else []
        keys = {str(each.get("kid")): each for each in usable}
        cache.set(name, (time.time(), keys), _KEYS_KEPT_SECONDS)
    return keys.get(key_id)


def members(course: Course) -> Iterator[Member]:
    platform, address = course.platform, course.roster_url
    accept = {"Accept": "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"}
    for _ in range(_MOST_PAGES):
        data, links = _authorised(course, ROSTER_SCOPE, address, accept)
        try:
            yield from Roster.model_validate_json(data).members
        except ValidationError:
            raise PlatformError(f"{platform} sent a roster that cannot be read.") from None
        if not (following := _NEXT_PAGE.search(links)):
            return
        if origin_of(address := urljoin(address, following[1])) != origin_of(course.roster_url):
            raise PlatformError(f"{platform} says that the roster goes on at another site.")
    raise PlatformError(f"The roster from {platform} has over {_MOST_PAGES} pages.")


def post_score(activity: Activity, score: dict[str, Any]) -> None:
    headers = {"Content-Type": "application/vnd.ims.lis.v1.score+json"}
    _at_line_item(activity, "scores", {}, headers, json.dumps(score).encode())


def share_in_gradebook(activity: Activity, subject: str) -> float | None:
    """What the platform shows for one pupil, as a share of full marks."""
    accept = {"Accept": "application/vnd.ims.lis.v2.resultcontainer+json"}
    data = _at_line_item(activity, "results", {"user_id": subject}, accept)
    try:
        results = _RESULTS.validate_json(data)
    except ValidationError:
        message = f"{activity.course.platform} sent a grade that cannot be read."
        raise PlatformError(message) from None
    shares = (each.score / (each.maximum or 1) for each in results if each.score is not None)
    return next(shares, None)


def _at_line_item(
    activity: Activity,
    service: str,
    asked: dict[str, str],
    headers: dict[str, str],
    data: bytes | None = None,
) -> bytes:
    parts = urlsplit(activity.line_item_url)  # Moodle's has a query, which must stay at the end.
    query = "&".join(filter(None, [parts.query, urlencode(asked)]))
    address = parts._replace(path=f"{parts.path.rstrip('/')}/{service}", query=query).geturl()
    scope = f"{SCORE_SCOPE} {RESULT_SCOPE}" if activity.reads_gradebook else SCORE_SCOPE
    return _authorised(activity.course, scope, address, headers, data)[0]


def _authorised(
    course: Course, scope: str, address: str, headers: dict[str, str], data: bytes | None = None
) -> tuple[bytes, str]:
    platform = course.platform
    name = _cache_name("token", platform.token_url, platform.client_id, course.deployment_id, scope)
    if not (token := cache.get(name)):
        token, seconds = _new_token(platform, course.deployment_id, scope)
        cache.set(name, token, seconds)
    try:
        return _request(platform, address, headers | {"Authorization": f"Bearer {token}"}, data)
    except PlatformError as error:
        if error.status == 401:
            cache.delete(name)
        raise


def _new_token(platform: Platform, deployment_id: str, scope: str) -> tuple[str, int]:
    """The token, and for how many seconds to use it."""
    assertion = {
        "iss": platform.client_id,
        "sub": platform.client_id,
        "aud": platform.token_url,
        "jti": uuid4().hex,
        f"{CORE}deployment_id": deployment_id,
    }
    form = {
        "grant_type": "client_credentials",
        "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
        "client_assertion": sign(assertion),
        "scope": scope,
    }
    try:
        data, _ = _request(platform, platform.token_url, data=urlencode(form).encode())
        reply = _json(platform, data)
        return str(reply["access_token"]), int(reply.get("expires_in", 0)) // 2
    except PlatformError as error:
        # Whatever the status, it may pass: the platform must reach this site for its key.
        raise PlatformError(f"No access token was given. {error}") from None
    except (KeyError, TypeError, ValueError):
        raise PlatformError(f"{platform} gave no access token.") from None


def _request(
    platform: Platform, address: str, headers: dict[str, str] = {}, data: bytes | None = None
) -> tuple[bytes, str]:
    """The reply's body, and its Link headers."""
    if not platform.may_use(address):
        raise PlatformError(f"{platform} gave an address that is not HTTPS.", may_pass=False)
    request = Request(address, data, {"User-Agent": "Centiban"} | headers)
    try:
        with build_opener(_NoRedirects).open(request, timeout=_TIMEOUT_SECONDS) as reply:
            content, links = reply.read(_MOST_BYTES + 1), reply.headers.get_all("Link", [])
    except HTTPError as error:
        error.close()
        may_pass = error.code >= 500 or error.code in _PASSING_STATUSES
        message = f"{platform} answered with error {error.code}."
        raise PlatformError(message, may_pass, error.code) from None
    except (OSError, HTTPException, ValueError):
        raise PlatformError(f"{platform} could not be reached.") from None
    if len(content) > _MOST_BYTES:
        raise PlatformError(f"{platform} sent over {_MOST_BYTES // 2**20} MB.", may_pass=False)
    return content, ", ".join(links)


def _json(platform: Platform, data: bytes) -> dict[str, Any]:
    try:
        return dict(json.loads(data))
    except (ValueError, TypeError, RecursionError):
        raise PlatformError(f"{platform} did not answer in JSON.") from None


def _cache_name(*parts: str) -> str:
    return "lti-" + sha256(repr(parts).encode()).hexdigest()
