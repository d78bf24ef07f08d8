"""Examinees' codes: 50 random bits, in letters and digits that survive being copied by hand."""

import secrets
import unicodedata

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32
_LENGTH = 10
_LOOK_ALIKES = str.maketrans("OILU", "011V")


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))


def written(code: str) -> str:
    return f"{code[:5]}-{code[5:]}"


def read_code(typed: str) -> str:
    plain = unicodedata.normalize("NFKC", typed[:100]).upper().translate(_LOOK_ALIKES)
    return "".join(char for char in plain if char in _ALPHABET)
