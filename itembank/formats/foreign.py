"""Tell other programs' files from spreadsheets, and send each to its reader."""

import re
from collections.abc import Mapping
from pathlib import PurePath

from itembank.formats.networks.agrum import read_with_agrum
from itembank.formats.networks.edits import NetworkEdit
from itembank.formats.networks.netica import read_dne
from itembank.formats.questions.aiken import is_aiken, read_aiken
from itembank.formats.questions.drafts import Draft, Pictures, Source
from itembank.formats.questions.gift import is_gift, read_gift
from itembank.formats.questions.packages import XML_READERS, read_package
from itembank.formats.text import decode
from itembank.formats.xml_tree import parse_xml
from itembank.problems import BadInput

_AGRUM = {".bif": ".bif", ".net": ".net", ".xdsl": ".xdsl"}
_AGRUM |= dict.fromkeys([".bifxml", ".xmlbif"], ".bifxml")
_NETWORK_ROOTS = {"BIF": ".bifxml", "smile": ".xdsl"}
# A sheet saved as text may have braces in its cells, but its first line names a column of ids.
_SHEET_HEADING = re.compile(r'\s*(.*[\t,;])?"?id"?[\t,;]', re.IGNORECASE)


class ForeignFiles:
    def __init__(
        self, network: NetworkEdit, pictures: Pictures, loose_images: Mapping[str, bytes]
    ) -> None:
        self.network, self.pictures, self.loose_images = network, pictures, loose_images
        self.drafts: list[Draft] = []

    def read(self, name: str, data: bytes) -> bool:
        """False if the file is none of these formats."""
        suffix, before = PurePath(name).suffix.lower(), len(self.drafts)
        source = Source(name, self.pictures, self._loose_image, self.drafts)
        if suffix == ".neta":
            raise BadInput("this is Netica's binary format; save the net as a .dne file")
        if suffix in (".dne", ".dnet"):
            self.network.read(name, read_dne(decode(data)))
            return True
        if suffix in _AGRUM:
            self.network.read(name, read_with_agrum(data, _AGRUM[suffix]))
            return True
        if suffix in (".zip", ".imscc"):
            read_package(source, data)
        elif suffix in (".xml", ".qti"):
            root = parse_xml(data)
            if root.tag in _NETWORK_ROOTS:
                self.network.read(name, read_with_agrum(data, _NETWORK_ROOTS[root.tag]))
                return True
            if root.tag not in XML_READERS:
                raise BadInput(
                    f"XML that starts with <{root.tag}> is not a QTI item, Moodle XML or a "
                    "network; if it is part of a package, upload the whole zip file"
                )
            XML_READERS[root.tag](source, root)
        elif suffix not in (".gift", ".aiken", ".txt") or not _read_text(source, suffix, data):
            return False
        if len(self.drafts) == before:
            raise BadInput("it holds no questions")
        return True

    def _loose_image(self, path: str) -> bytes | None:
        return self.loose_images.get(path.rpartition("/")[2])


def _read_text(source: Source, suffix: str, data: bytes) -> bool:
    text = decode(data)
    if suffix == ".txt" and _SHEET_HEADING.match(text[:2000]):
        return False
    if suffix == ".aiken" or (suffix == ".txt" and is_aiken(text)):
        read_aiken(source, text)
    elif suffix == ".gift" or is_gift(text):
        read_gift(source, text)
    else:
        return False
    return True
