"""Bytes into text, for every reader of users' files."""

from io import BytesIO, TextIOWrapper

import chardet

from itembank.problems import BadInput

# What Windows saves. Offered rarer code pages too, the detector misreads more Western names.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
_ENCODINGS += [*(f"cp{page}" for page in range(1250, 1258)), "cp874", "cp932", "cp949"]
_ENCODINGS += ["gb18030", "big5"]


def decode(data: bytes) -> str:
    """Every line ends in a line feed, however it was saved."""
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, no_match_encoding=None
    )
    if not found["encoding"]:
        raise BadInput("this is not a text file; save it as UTF-8")
    try:
        return TextIOWrapper(BytesIO(data), found["encoding"]).read()
    except UnicodeError:
        raise BadInput("its text is damaged or cut short; save it again as UTF-8") from None
