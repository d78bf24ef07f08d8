"""Zip files, opened only if they unpack to a bounded size. Nothing is ever written to disk."""

from io import BytesIO
from zipfile import BadZipFile, ZipFile

from itembank import limits
from itembank.problems import BadInput


def open_archive(data: bytes) -> ZipFile:
    try:
        archive = ZipFile(BytesIO(data))
    except (BadZipFile, NotImplementedError, ValueError) as error:
        raise BadInput(f"the file is damaged: {error}") from None
    if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
        raise BadInput(f"it unpacks to more than {limits.UNPACKED_BYTES // 2**20} MB")
    return archive
