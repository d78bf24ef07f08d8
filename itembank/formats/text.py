"""Bytes into text, for every reader of users' files."""

from charset_normalizer import from_bytes

from itembank.problems import BadInput


def decode(data: bytes) -> str:
    """Every line ends in a line feed, however it was saved."""
    # Offered other code pages too, detectors take `cm³` for Polish and `2²` for Ukrainian.
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if best is None:
        raise BadInput("this is not a text file; save it as UTF-8")
    return str(best).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
