"""Bytes into text, for every reader of users' files."""

from charset_normalizer import from_bytes

from itembank.problems import BadInput


def decode(data: bytes) -> str:
    # Left unrestricted, the detector takes short Windows files for other code pages.
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if best is None:
        raise BadInput("this is not a text file; save it as UTF-8")
    return str(best).removeprefix("\ufeff")
