import pytest
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from django.core.cache import cache

from cat_app.lti.keys import public_keyset
from cat_app.lti.models import Platform, SigningKey
from itembank.authoring.storing import import_bank
from itembank.releases.publishing import publish
from tests.cat_app.api.school import SUMS
from tests.cat_app.lti.stand_in import private_key, standing_in
from tests.cat_app.lti.visits import choose
from tests.helpers import read_bank


@pytest.fixture
def lms(db):
    cache.clear()
    # One key serves every test: making and checking a new one takes a tenth of a second.
    pem = private_key("tool").key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    SigningKey.objects.create(pk=1, private_pem=pem.decode())
    keys = public_keyset()  # Read here: the platform's thread cannot see this test's transaction.
    with standing_in("http://testserver", lambda: keys) as platform:
        Platform.objects.create(**platform.registration)
        yield platform


@pytest.fixture
def moodle(lms):
    lms.product = "moodle"
    return lms


@pytest.fixture
def release(db):
    return publish(import_bank(read_bank(SUMS)).assessments.get())


@pytest.fixture
def link(lms, release):
    return choose(lms, release)
