"""Bytes into text, for every reader of users' files."""

from io import BytesIO, TextIOWrapper

import chardet

from itembank.problems import BadInput

# What Windows saves. Offered rarer code pages too, the detector misreads more Western names.
_WESTERN = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
_ALL = [*_WESTERN, *(f"cp{page}" for page in range(1250, 1258))]
_ALL += ["cp874", "cp932", "cp949", "gb18030", "big5"]
_ASCII, _FEWEST_CLUES = bytes(range(128)), 4  # One José in a list says nothing of its language.


def decode(data: bytes) -> str:
    """Every line ends in a line feed, however it was saved."""
    encodings = _ALL if len(data.translate(None, _ASCII)) >= _FEWEST_CLUES else _WESTERN
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=encodings, no_match_encoding=None
    )
    if not found["encoding"]:
        raise BadInput("this is not a text file; save it as UTF-8")
    try:
        return TextIOWrapper(BytesIO(data), found["encoding"]).read()
    except UnicodeError:
        raise BadInput("its text is damaged or cut short; save it again as UTF-8") from None
