"""A learning platform on loopback. It checks what it is sent, and has Moodle's habits: a login
is answered once, line items carry a query, and a grade must be newer than the last.
"""

import json
import time
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlsplit
from uuid import uuid4

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from jwt.algorithms import RSAAlgorithm

SPEC = "https://purl.imsglobal.org/spec"
CORE, LINKING = f"{SPEC}/lti/claim/", f"{SPEC}/lti-dl/claim/"
GRADES, ROSTER = f"{SPEC}/lti-ags/claim/endpoint", f"{SPEC}/lti-nrps/claim/namesroleservice"
SCORE_SCOPE = f"{SPEC}/lti-ags/scope/score"
ROSTER_SCOPE = f"{SPEC}/lti-nrps/scope/contextmembership.readonly"
ROLES = "http://purl.imsglobal.org/vocab/lis/v2"
CLIENT, DEPLOYMENT, PAGE_SIZE = "client-1", "deployment-1", 2


@cache
def private_key(name):
    return rsa.generate_private_key(65537, 2048)


class StandIn:
    def __init__(self, url, tool_url, tool_keys):
        self.url, self.tool_url, self.tool_keys = url, tool_url, tool_keys
        self.key_id, self.course = "first", "course-1"
        self.people = {}
        self.enrol("teacher-1", "Teacher 1", "Instructor")
        for number in (1, 2, 3):
            self.enrol(f"pupil-{number}", f"Pupil {number}")
        self.links = {"bare": {}}  # Content items, by the id of the link made from each.
        self.logins, self.tokens, self.scores, self.requests = {}, {}, [], []
        self.failures = []  # Statuses to give in place of the next replies of a service.
        self.changes, self.signed_with, self.last_answer = {}, None, None

    @property
    def registration(self):
        return {
            "name": "Stand-in",
            "issuer": self.url,
            "client_id": CLIENT,
            "deployment_ids": DEPLOYMENT,
            "authentication_url": f"{self.url}/authenticate",
            "token_url": f"{self.url}/token",
            "keyset_url": f"{self.url}/keys",
            "site_url": self.url,
        }

    def enrol(self, id, name, role="Learner", status="Active"):
        roles = [f"{ROLES}/membership#{role}"]
        self.people[id] = {"user_id": id, "name": name, "roles": roles, "status": status}

    def grade_of(self, person):
        own = [each for each in self.scores if each["userId"] == person]
        return own[-1].get("scoreGiven") if own else None

    def login(self, person, link=None):
        """Without a link, it asks the tool to choose one."""
        self.logins[hint := uuid4().hex] = link
        return {
            "iss": self.url,
            "client_id": CLIENT,
            "login_hint": person,
            "lti_message_hint": hint,
            "target_link_uri": f"{self.tool_url}/lti/{'launch' if link else 'choose'}/",
        }

    def authenticate(self, asked):
        fixed = {"scope": "openid", "response_type": "id_token", "response_mode": "form_post"}
        fixed |= {"prompt": "none", "client_id": CLIENT}
        assert (fixed | {"redirect_uri": f"{self.tool_url}/lti/launch/"}).items() <= asked.items()
        link = self.logins.pop(asked["lti_message_hint"])
        claims = self._claims(self.people[asked["login_hint"]], link) | {"nonce": asked["nonce"]}
        claims = {key: each for key, each in (claims | self.changes).items() if each is not None}
        key = private_key(self.signed_with or self.key_id)
        token = jwt.encode(claims, key, "RS256", {"kid": self.key_id})
        self.last_answer = {"state": asked["state"], "id_token": token}
        return self.last_answer

    def add_links(self, token):
        said = self._from_tool(token, audience=self.url)
        assert said[f"{CORE}message_type"] == "LtiDeepLinkingResponse"
        assert (said[f"{CORE}deployment_id"], said[f"{LINKING}data"]) == (DEPLOYMENT, "opaque")
        added = {f"link-{uuid4().hex}": item for item in said[f"{LINKING}content_items"]}
        self.links |= added
        return list(added)

    def _claims(self, person, link):
        now = int(time.time())
        claims = {"iss": self.url, "aud": CLIENT, "iat": now, "exp": now + 300}
        claims |= {"sub": person["user_id"], "name": person["name"]}
        core = {"version": "1.3.0", "deployment_id": DEPLOYMENT, "roles": person["roles"]}
        core["context"] = {"id": self.course, "title": self.course.replace("-", " ").title()}
        claims[ROSTER] = {"context_memberships_url": f"{self.url}/members"}
        if link:
            core |= {"message_type": "LtiResourceLinkRequest", "resource_link": {"id": link}}
            core["custom"] = self.links[link].get("custom", [])
            if "lineItem" in self.links[link]:
                line_item = f"{self.url}/lineitem?link={link}"
                claims[GRADES] = {"scope": [SCORE_SCOPE], "lineitem": line_item}
        else:
            core["message_type"] = "LtiDeepLinkingRequest"
            claims[f"{LINKING}deep_linking_settings"] = {
                "deep_link_return_url": f"{self.url}/return",
                "accept_types": ["ltiResourceLink"],
                "accept_presentation_document_targets": ["iframe", "window"],
                "data": "opaque",
            }
        return claims | {CORE + name: value for name, value in core.items()}

    def _from_tool(self, token, audience):
        key = jwt.PyJWKSet.from_dict(self.tool_keys())[jwt.get_unverified_header(token)["kid"]]
        required = {"require": ["iat", "exp"]}
        return jwt.decode(token, key, ["RS256"], required, issuer=CLIENT, audience=audience)

    def reply(self, path, said, headers, body):
        """A status, a page or JSON, and headers."""
        self.requests.append(path)
        match path:
            case "/course":
                return 200, f'<iframe src="/open?{escape(said["query"])}" width=700 height=600>', {}
            case "/open":
                login = self.login(said["person"], said.get("link"))
                return 200, _posting(f"{self.tool_url}/lti/login/", login), {}
            case "/authenticate":
                return 200, _posting(said["redirect_uri"], self.authenticate(said)), {}
            case "/replay":
                return 200, _posting(f"{self.tool_url}/lti/launch/", self.last_answer), {}
            case "/return":
                return 200, f"<h1>Links added: {len(self.add_links(said['JWT']))}</h1>", {}
            case "/keys":
                key = RSAAlgorithm.to_jwk(private_key(self.key_id).public_key(), as_dict=True)
                return 200, {"keys": [key | {"kid": self.key_id}]}, {}
            case "/token":
                assert said["grant_type"] == "client_credentials"
                assertion = self._from_tool(said["client_assertion"], f"{self.url}/token")
                assert assertion["sub"] == CLIENT and assertion["jti"] not in self.tokens
                self.tokens[assertion["jti"]] = said["scope"]
                return 200, {"access_token": assertion["jti"], "expires_in": 3600}, {}
            case "/members" | "/lineitem/scores":
                return self._service(path, said, headers, body)
        return 404, "", {}

    def _service(self, path, said, headers, body):
        scope = self.tokens.get(headers["Authorization"].removeprefix("Bearer "))
        if scope != (ROSTER_SCOPE if path == "/members" else SCORE_SCOPE):
            return 401, "", {}
        if self.failures:
            return self.failures.pop(0), "", {"Location": f"{self.url}/elsewhere"}
        if path == "/members":
            assert headers["Accept"] == "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"
            end, people = int(said.get("from", 0)) + PAGE_SIZE, list(self.people.values())
            links = f'<{self.url}/members>; rel="first"'
            links += f', <{self.url}/members?from={end}>; rel="next"' * (end < len(people))
            return 200, {"members": people[end - PAGE_SIZE : end]}, {"Link": links}
        assert headers["Content-Type"] == "application/vnd.ims.lis.v1.score+json"
        score = json.loads(body) | {"link": said["link"]}
        assert score["activityProgress"] and score["gradingProgress"]
        if score["userId"] not in self.people:
            return 400, "", {}
        score["timestamp"] = datetime.fromisoformat(score["timestamp"])
        own = [each for each in self.scores if each["userId"] == score["userId"]]
        if own and own[-1]["timestamp"] > score["timestamp"]:
            return 409, "", {}
        self.scores.append(score)
        return 200, {}, {}


def _posting(address, fields):
    inputs = (f'<input type=hidden name={name} value="{escape(v)}">' for name, v in fields.items())
    form = f'<form method=post action="{address}">{"".join(inputs)}</form>'
    return f"{form}<script>document.forms[0].submit()</script>"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        said = dict(parse_qsl(address.query) + parse_qsl(body), query=address.query)
        status, content, headers = self.server.platform.reply(
            address.path, said, self.headers, body
        )
        is_page = isinstance(content, str)
        self.send_response(status)
        self.send_header("Content-Type", "text/html" if is_page else "application/json")
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write((content if is_page else json.dumps(content)).encode())

    do_POST = do_GET

    def log_message(self, *args):
        pass


@contextmanager
def standing_in(tool_url, tool_keys):
    """It is called localhost, which a browser takes for another site than 127.0.0.1."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.platform = StandIn(f"http://localhost:{server.server_port}", tool_url, tool_keys)
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server.platform
        finally:
            server.shutdown()
