"""This site's signing key. The libraries are imported late, as the `lti` extra is optional."""

import time
from functools import lru_cache
from typing import Any

from cat_app.lti.models import SigningKey

ALGORITHM = "RS256"
CLOCKS_MAY_DIFFER_BY_SECONDS = 60

_SIGNED_FOR_SECONDS = 300


def sign(claims: dict[str, Any]) -> str:
    import jwt

    (key_id, key), now = _key(), int(time.time())
    # Moodle refuses a token that was issued even a second ahead of its own clock.
    timed = claims | {"iat": now - CLOCKS_MAY_DIFFER_BY_SECONDS, "exp": now + _SIGNED_FOR_SECONDS}
    return jwt.encode(timed, key, ALGORITHM, {"kid": key_id})


def public_keyset() -> dict[str, Any]:
    from jwt.algorithms import RSAAlgorithm

    key_id, key = _key()
    public = RSAAlgorithm.to_jwk(key.key.public_key(), as_dict=True)
    numbers = {name: public[name] for name in ("kty", "n", "e")}
    return {"keys": [numbers | {"kid": key_id, "alg": ALGORITHM, "use": "sig"}]}


def _key() -> tuple[str, Any]:
    # A fixed primary key, so that two processes that both find none agree on one.
    if not (row := SigningKey.objects.filter(pk=1).first()):
        row, _ = SigningKey.objects.get_or_create(pk=1, defaults={"private_pem": _new_pem()})
    return str(row.key_id), _loaded(row.private_pem)


@lru_cache(maxsize=1)
def _loaded(pem: str) -> Any:
    from cryptography.hazmat.primitives.serialization import load_pem_private_key
    from jwt import PyJWK
    from jwt.algorithms import RSAAlgorithm

    key: Any = load_pem_private_key(pem.encode(), password=None)
    return PyJWK(RSAAlgorithm.to_jwk(key, as_dict=True), ALGORITHM)


def _new_pem() -> str:
    from cryptography.hazmat.primitives.asymmetric import rsa
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()
