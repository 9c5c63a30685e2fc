"""Finds the table in a CSV file as a spreadsheet saved it."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from studyserver.coding.cells import plain

MAX_BYTES = 20_000_000
MAX_ROWS = 100_000
MAX_COLUMNS = 500
TITLE_ROWS = 20
SEPARATORS = ",;\t|"


class InvalidSheet(Exception):
    """Each argument is a problem, with its row if it has one."""


def read_table(content: bytes, key: str) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """The header, which is the first row with a cell `key`, and the rows under it that are not blank, numbered."""
    if len(content) > MAX_BYTES:
        raise InvalidSheet(f"The file is over {MAX_BYTES:,} bytes. Split it.")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InvalidSheet("This is not UTF-8 text. In the spreadsheet, save it as “CSV UTF-8”.") from None
    for separator in SEPARATORS:
        with suppress(InvalidSheet):
            top = islice(_rows(text, separator), TITLE_ROWS)
            if found := next((row for row in top if key in map(plain, row[1])), None):
                break
    else:
        raise InvalidSheet(f"There is no column “{key}”. Keep the headings of the sheet, and save it as “CSV UTF-8”.")
    return found[1], [row for row in _rows(text, separator) if row[0] > found[0] and any(row[1])]


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    number, reader = (
        0,
        csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True),
    )
    try:
        for number, cells in enumerate(reader, 1):
            if number > MAX_ROWS or any(cells[MAX_COLUMNS:]):
                raise InvalidSheet(f"A sheet can have {MAX_ROWS:,} rows and {MAX_COLUMNS} columns. Split it.")
            yield number, [cell.strip() for cell in cells[:MAX_COLUMNS]]
    except csv.Error as error:
        raise InvalidSheet(f"Row {number + 1}: a quotation mark is misplaced or never closed ({error}).") from None
