"""Which format each number of a workbook has. The reader of its values does not say."""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from itembank import limits
from itembank.formats.archives import open_archive, read_member
from itembank.formats.foreign.xml_tree import parse_xml
from itembank.formats.number_formats import GENERAL

# From a number's row and column (from 0) and its value, to its format's code; None if unknown.
Formats = Callable[[int, int, float], str | None]

_STYLES, _BOOK, _LINKS = "xl/styles.xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
# A workbook gives these by number alone. The others are dates, or differ from country to country.
_BUILT_IN = {
    **{"0": GENERAL, "1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%"},
    **{"10": "0.00%", "11": "0.00E+00", "12": "# ?/?", "13": "# ??/??", "49": GENERAL},
    **{"37": "#,##0", "38": "#,##0", "39": "#,##0.00", "40": "#,##0.00"},
}
_XLSX_CELL = re.compile(
    rb"""<(?:\w+:)?c(?=\s)(?![^<>]*\st=["']s["'])"""  # Most cells are shared text.
    rb"""(?=[^<>]*\sr=["'](\w+))(?:(?=[^<>]*\ss=["'](\d+)))?"""
)
_ODS_NUMBER = re.compile(
    rb"""\soffice:value=["'](-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)["'][^<>]*>"""
    rb"\s*(?:<text:p>([^<]*)</text:p>)?"
)


def unknown_formats(row: int, column: int, number: float) -> None:
    return None


def formats_of(data: bytes, sheet: str) -> Formats:
    """For a zipped workbook."""
    archive = open_archive(data)
    names = set(archive.namelist())
    if "content.xml" in names:
        return _ods_formats(archive)
    return _xlsx_formats(archive, sheet) if names >= {_BOOK, _LINKS} else unknown_formats


def _xlsx_formats(archive: ZipFile, sheet: str) -> Formats:
    from xlsxwriter.utility import xl_rowcol_to_cell

    codes = _codes_by_style(archive)
    if set(codes.values()) <= {GENERAL}:
        return lambda row, column, number: GENERAL
    entries = [each for each in _tree(archive, _BOOK).iter("sheet") if each.get("name") == sheet]
    link = next((id for each in entries for key, id in each.items() if key.endswith("}id")), "")
    targets = {each.get("Id"): each.get("Target", "") for each in _tree(archive, _LINKS)}
    path = "xl/" + targets.get(link, "").removeprefix("/").removeprefix("xl/")
    if path not in archive.namelist():
        return unknown_formats
    cells = _XLSX_CELL.findall(read_member(archive, path, limits.UNPACKED_BYTES))
    by_cell = {cell.decode(): codes.get(style or b"0") for cell, style in cells}
    return lambda row, column, number: by_cell.get(xl_rowcol_to_cell(row, column))


def _codes_by_style(archive: ZipFile) -> dict[bytes, str | None]:
    if _STYLES not in archive.namelist():
        return {}
    styles = _tree(archive, _STYLES)
    own = {each.get("numFmtId"): each.get("formatCode") for each in styles.iterfind("numFmts/*")}
    ids = [each.get("numFmtId", "0") for each in styles.iterfind("cellXfs/xf")]
    return {b"%d" % at: own.get(id, _BUILT_IN.get(id)) for at, id in enumerate(ids)}


def _ods_formats(archive: ZipFile) -> Formats:
    """It stores what each cell shows, which tells only whether a number is shown plainly."""
    cells = _ODS_NUMBER.findall(read_member(archive, "content.xml", limits.UNPACKED_BYTES))
    formatted = {float(value) for value, shown in cells if shown.replace(b",", b".") != value}
    return lambda row, column, number: None if number in formatted else GENERAL


def _tree(archive: ZipFile, name: str) -> Element:
    return parse_xml(read_member(archive, name))
