"""A learning platform on loopback. It checks what it is sent, and has the awkward habits of both
real ones. Moodle's: a login is answered once, a roster has short role names and calls a
non-editing teacher a learner, line items carry a query, and a token from the future is refused.
Canvas's: a token over five minutes old is refused, every page has several links, and a grade that
a teacher types is overwritten by the next score, unless that asks to give way to any grade there.

Where the two disagree it acts as Canvas, until `product` is "moodle". Then a cell that was ever
typed in ignores scores, a provisional score shows as none, a teacher can switch role, a roster's
names are escaped, a new tool is pending and out of the activity chooser, and the tool's keys can
be out of reach on a private address.
"""

import json
import time
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import cache
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlencode, urlsplit
from uuid import uuid4

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from jwt.algorithms import RSAAlgorithm

SPEC = "https://purl.imsglobal.org/spec"
CORE, LINKING = f"{SPEC}/lti/claim/", f"{SPEC}/lti-dl/claim/"
GRADES, ROSTER = f"{SPEC}/lti-ags/claim/endpoint", f"{SPEC}/lti-nrps/claim/namesroleservice"
SCORE_SCOPE = f"{SPEC}/lti-ags/scope/score"
RESULT_SCOPE = f"{SPEC}/lti-ags/scope/result.readonly"
ROSTER_SCOPE = f"{SPEC}/lti-nrps/scope/contextmembership.readonly"
ROLES = "http://purl.imsglobal.org/vocab/lis/v2"
TOOL, PLATFORM = f"{SPEC}/lti-tool-configuration", f"{SPEC}/lti-platform-configuration"
CANVAS = "https://canvas.instructure.com/lti/submission"
TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"
CLIENT, DEPLOYMENT, PAGE_SIZE, COLUMN_MAXIMUM = "client-1", "deployment-1", 2, 7
SERVICES = {
    "/members": ROSTER_SCOPE,
    "/lineitem/scores": SCORE_SCOPE,
    "/lineitem/results": RESULT_SCOPE,
}


@cache
def private_key(name):
    return jwt.PyJWK(RSAAlgorithm.to_jwk(rsa.generate_private_key(65537, 2048), as_dict=True))


class StandIn:
    def __init__(self, url, tool_url, tool_keys):
        self.url, self.tool_url, self.tool_keys = url, tool_url, tool_keys
        self.key_id, self.course = "first", "course-1"
        self.people, self.roles = {}, {}
        self.unlisted = set()  # They can launch without being enrolled, as Moodle's managers can.
        self.enrol("teacher-1", "Teacher 1", "Instructor")
        for number in (1, 2, 3):
            self.enrol(f"pupil-{number}", f"Pupil {number}")
        self.links = {"bare": {}}  # Content items, by the id of the link made from each.
        self.logins, self.tokens, self.scores, self.requests = {}, {}, [], []
        self.failures = []  # Statuses to give in place of the next roster pages or scores.
        self.lost_replies = 0  # So many scores are stored, but answered as if by a failing proxy.
        self.gradebook = {}  # Out of 100, by person. A test types into it as a teacher would.
        self.grade_scopes, self.clock_ahead = [SCORE_SCOPE, RESULT_SCOPE], 0
        self.changes, self.signed_with, self.last_answer = {}, None, None
        self.product = "canvas"
        self.overridden, self.switched_role = set(), set()
        self.is_active = self.is_in_chooser = True
        self.blocks_private_addresses = False  # Moodle's default, which an administrator lifts.
        self.registration_token, self.tool, self.configuration_changes = uuid4().hex, None, {}

    @property
    def is_moodle(self):
        return self.product == "moodle"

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

    def enrol(self, id, name, role="Learner", status="Active", listed_as=None, markers=()):
        self.people[id] = {"user_id": id, "name": name, "status": status}
        self.people[id]["roles"] = [listed_as or role, *markers]
        self.roles[id] = [f"{ROLES}/membership#{role}", *markers]

    def grade_of(self, person):
        return self.gradebook.get(person)

    def type_grade(self, person, marks):
        """None clears the cell."""
        self.gradebook[person] = marks
        if self.is_moodle:
            self.overridden.add(person)

    def registering(self, address):
        """Where it sends its administrator, who has pasted in this address."""
        asked = {
            "openid_configuration": f"{self.url}/configuration",
            "registration_token": self.registration_token,
        }
        return f"{address}?{urlencode(asked)}"

    def login(self, person, link=None):
        """Without a link, it asks the tool to choose one."""
        assert self.is_active and (link or self.is_in_chooser), "Teachers cannot find the tool."
        self.logins[hint := json.dumps({"launchid": uuid4().hex})] = link
        return {
            "iss": self.url,
            "client_id": CLIENT,
            "lti_deployment_id": DEPLOYMENT,
            "login_hint": person,
            "lti_message_hint": hint,
            "target_link_uri": f"{self.tool_url}/lti/{'launch' if link else 'choose'}/",
        }

    def authenticate(self, asked):
        fixed = {"scope": "openid", "response_type": "id_token", "response_mode": "form_post"}
        fixed |= {"prompt": "none", "client_id": CLIENT}
        assert (fixed | {"redirect_uri": f"{self.tool_url}/lti/launch/"}).items() <= asked.items()
        if asked["lti_message_hint"] not in self.logins:
            return {"state": asked["state"], "error": "launch_no_longer_valid"}
        link = self.logins.pop(asked["lti_message_hint"])
        claims = self._claims(self.people[asked["login_hint"]], link) | {"nonce": asked["nonce"]}
        claims = {key: each for key, each in (claims | self.changes).items() if each is not None}
        key = private_key(self.signed_with or self.key_id)
        token = jwt.encode(claims, key, "RS256", {"kid": self.key_id})
        self.last_answer = {"state": asked["state"], "id_token": token}
        return self.last_answer

    def add_links(self, token):
        said = self._from_tool(token, audience=self.url)
        assert said["nonce"] and said[f"{CORE}message_type"] == "LtiDeepLinkingResponse"
        assert (said[f"{CORE}deployment_id"], said[f"{LINKING}data"]) == (DEPLOYMENT, "opaque")
        added = {f"link-{uuid4().hex}": item for item in said[f"{LINKING}content_items"]}
        self.links |= added
        return list(added)

    def _claims(self, person, link):
        now = int(time.time()) + self.clock_ahead
        claims = {"iss": self.url, "aud": CLIENT, "iat": now, "exp": now + 60}
        claims |= {"sub": person["user_id"], "name": person["name"]}
        core = {
            "version": "1.3.0",
            "deployment_id": DEPLOYMENT,
            "roles": self.roles[person["user_id"]],
        }
        if person["user_id"] in self.switched_role:
            core["roles"] = [f"{ROLES}/membership#Learner"]
        core["tool_platform"] = {"product_family_code": self.product}
        core["context"] = {"id": self.course, "title": self.course.replace("-", " ").title()}
        claims[ROSTER] = {"context_memberships_url": f"{self.url}/members"}
        if link:
            core |= {"message_type": "LtiResourceLinkRequest", "resource_link": {"id": link}}
            core["custom"] = self.links[link].get("custom", [])
            if "lineItem" in self.links[link]:
                line_item = f"{self.url}/lineitem?link={link}"
                claims[GRADES] = {"scope": self.grade_scopes, "lineitem": line_item}
        else:
            core["message_type"] = "LtiDeepLinkingRequest"
            claims[f"{LINKING}deep_linking_settings"] = {
                "deep_link_return_url": f"{self.url}/return?course=1&sesskey=2",
                "accept_types": ["ltiResourceLink"],
                "accept_presentation_document_targets": ["iframe", "window"],
                "data": "opaque",
            }
        return claims | {CORE + name: value for name, value in core.items()}

    def _from_tool(self, token, audience):
        key = jwt.PyJWKSet.from_dict(self.tool_keys())[jwt.get_unverified_header(token)["kid"]]
        options = {"verify_iat": False, "verify_exp": False}
        said = jwt.decode(token, key, ["RS256"], options, issuer=CLIENT, audience=audience)
        assert said["iat"] <= time.time() + self.clock_ahead < min(said["exp"], said["iat"] + 300)
        return said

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
                key = RSAAlgorithm.to_jwk(private_key(self.key_id).key.public_key(), as_dict=True)
                return 200, {"keys": [key | {"kid": self.key_id}]}, {}
            case "/manage":
                opened = escape(self.registering(said["address"]))
                frame = f'<iframe src="{opened}" width=700 height=600>'
                listen = "onmessage = (event) => document.title = event.data.subject"
                return 200, f"<script>{listen}</script>{frame}", {}
            case "/configuration" | "/registration":
                return self._register(path, headers, body)
            case "/token" if self.blocks_private_addresses:
                return 400, {"error": "invalid_client"}, {}  # It could not fetch the tool's keys.
            case "/token":
                assert said["grant_type"] == "client_credentials"
                assertion = self._from_tool(said["client_assertion"], f"{self.url}/token")
                assert assertion["sub"] == CLIENT and assertion["jti"] not in self.tokens
                assert assertion[f"{CORE}deployment_id"] == DEPLOYMENT
                scopes = self.tokens[assertion["jti"]] = set(said["scope"].split())
                assert scopes <= {ROSTER_SCOPE, *self.grade_scopes}
                return 200, {"access_token": assertion["jti"], "expires_in": 3600}, {}
            case _ if path in SERVICES:
                return self._service(path, said, headers, body)
        return 404, "", {}

    def _register(self, path, headers, body):
        is_public = self.is_moodle and path == "/configuration"
        if not is_public and headers["Authorization"] != f"Bearer {self.registration_token}":
            return 401, "", {}
        if path == "/configuration":
            configuration = {
                "issuer": self.url,
                "authorization_endpoint": f"{self.url}/authenticate",
                "token_endpoint": f"{self.url}/token",
                "jwks_uri": f"{self.url}/keys",
                "registration_endpoint": f"{self.url}/registration",
                "scopes_supported": ["openid", ROSTER_SCOPE, *self.grade_scopes],
                PLATFORM: {"product_family_code": self.product},
            }
            return 200, configuration | self.configuration_changes, {}
        assert headers["Content-Type"] == "application/json"
        tool = self.tool = json.loads(body)
        assert (tool["application_type"], tool["response_types"]) == ("web", ["id_token"])
        assert set(tool["grant_types"]) == {"client_credentials", "implicit"}
        assert tool["token_endpoint_auth_method"] == "private_key_jwt" and tool["client_name"]
        assert set(tool["scope"].split()) <= {ROSTER_SCOPE, *self.grade_scopes}
        assert tool[TOOL]["domain"] == urlsplit(tool[TOOL]["target_link_uri"]).netloc
        self.registration_token = uuid4().hex
        self.is_active = self.is_in_chooser = not self.is_moodle
        deployment = {"deployment_id": DEPLOYMENT} if self.is_moodle else {}
        return 200, tool | {"client_id": CLIENT, TOOL: tool[TOOL] | deployment}, {}

    def _service(self, path, said, headers, body):
        if SERVICES[path] not in self.tokens.get(headers["Authorization"].split()[1], []):
            return 401, "", {}
        if path == "/lineitem/results":
            return self._results(said, headers)
        if self.failures:
            return self.failures.pop(0), "", {"Location": f"{self.url}/elsewhere"}
        if path == "/members":
            assert headers["Accept"] == "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"
            people = [each for id, each in self.people.items() if id not in self.unlisted]
            if self.is_moodle:
                people = [each | {"name": escape(each["name"])} for each in people]
                if "role" in said:
                    return 200, {"members": [p for p in people if said["role"] in p["roles"]]}, {}
            end = int(said.get("from", 0)) + PAGE_SIZE
            links = f'<{self.url}/members?from={end - PAGE_SIZE}>; rel="current",'
            links += f'<{self.url}/members?from={end}>; rel="next",' * (end < len(people))
            links += f'<{self.url}/members>; rel="first"'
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
        marks, polite = score.get("scoreGiven"), score[CANVAS].get("prioritize_non_tool_grade")
        if self.is_moodle:
            if score["userId"] not in self.overridden:
                is_final = score["gradingProgress"] == "FullyGraded"
                self.gradebook[score["userId"]] = marks if is_final else None
        elif marks is None or not polite or self.grade_of(score["userId"]) is None:
            self.gradebook[score["userId"]] = marks
        self.lost_replies -= (is_lost := self.lost_replies > 0)
        return 504 if is_lost else 200, {}, {}

    def _results(self, said, headers):
        assert headers["Accept"] == "application/vnd.ims.lis.v2.resultcontainer+json"
        assert said["link"] in self.links
        if (marks := self.gradebook.get(said["user_id"])) is None:
            return 200, [], {}
        scaled = round(marks * COLUMN_MAXIMUM / 100, 5)
        return 200, [{"resultScore": scaled, "resultMaximum": COLUMN_MAXIMUM}], {}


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
        if not isinstance(content, bytes):
            content = (content if is_page else json.dumps(content)).encode()
        self.wfile.write(content)

    do_POST = do_GET

    def handle(self):
        with suppress(ConnectionError):  # The site hangs up on a reply that is too long or late.
            super().handle()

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
