"""Two things in a workbook's XML that calamine does not report."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

Span = tuple[tuple[int, int], tuple[int, int]]  # the first and last (row, column), from 0

# A formula that gave empty text has no value either, but its cell is marked t="str".
FORMULA = rb'<c r="([A-Z]+)(\d+)"(?![^>]*t="str")[^>]*><f[^<]*(?:</f>)?'
NO_VALUE = re.compile(FORMULA + rb"(?:<v ?/>|<v></v>)?</c>")
# Some programs store 0 for each formula, and ask for a full calculation when the file is opened.
NO_VALUE_OR_ZERO = re.compile(FORMULA + rb"(?:<v ?/>|<v>0?</v>)?</c>")
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def uncalculated_formulas(path: Path, sheet: int) -> Iterator[tuple[int, int, str]]:
    """The row's number, column's position and reference of each xlsx formula with no value."""
    with ZipFile(path) as archive:
        book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        entry = book.findall(".//{*}sheet")[sheet]
        identity = next(value for key, value in entry.items() if key.endswith("}id"))
        part = next(link.attrib["Target"] for link in links if link.get("Id") == identity)
        xml = archive.read(posixpath.join("xl", part).lstrip("/"))
    if b"</f>" not in xml:
        return
    is_pending = book.find("{*}calcPr[@fullCalcOnLoad='1']") is not None
    for letters, digits in (NO_VALUE_OR_ZERO if is_pending else NO_VALUE).findall(xml):
        column = sum(26**k * (letter - ord("A") + 1) for k, letter in enumerate(letters[::-1]))
        yield int(digits), column - 1, (letters + digits).decode()


def ods_merges(path: Path, sheet: str) -> list[Span]:
    """The merged cells of a sheet in an OpenDocument file."""
    with ZipFile(path) as archive:
        xml = archive.read("content.xml")
    if b"-spanned=" not in xml:
        return []
    tables = ElementTree.fromstring(xml).iter(f"{TABLE}table")
    table = next(found for found in tables if found.get(f"{TABLE}name") == sheet)
    merges, i = [], 0
    for row in table.iter(f"{TABLE}table-row"):
        j = 0
        for cell in row:
            last = i + count(cell, "rows-spanned") - 1, j + count(cell, "columns-spanned") - 1
            if last != (i, j):
                merges.append(((i, j), last))
            j += count(cell, "columns-repeated")
        i += count(row, "rows-repeated")
    return merges


def count(element: ElementTree.Element, what: str) -> int:
    return max(1, int(element.get(f"{TABLE}number-{what}", 1)))
