"""The workbook holds what the CSV files do, as Excel's own types and within its limits."""

from datetime import datetime

import pytest
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from studyserver.exports import workbook
from studyserver.exports.tables import TABLES
from tests.paid_study import QUICKSTART
from tests.studyserver.calling import Caller, exported, rows_in
from tests.studyserver.eventful import eventful, fetched, unzipped

READERS = {
    "boolean": lambda cell: ("b", cell == "true"),
    "integer": lambda cell: ("n", int(cell)),
    "number": lambda cell: ("n", pytest.approx(float(cell), rel=1e-15)),
    "time": lambda cell: ("d", datetime.fromisoformat(cell).replace(tzinfo=None)),
    "label": lambda cell: ("s", cell),
    "text": lambda cell: ("s", cell.removeprefix("'")),
}


def sheets_of(version, kind="real"):
    return load_workbook(fetched(version, "data.xlsx", kind))


def typed(cell):
    """openpyxl leaves control characters as the file escapes them."""
    return (
        None if cell.value is None else (cell.data_type, unescape(cell.value) if cell.data_type == "s" else cell.value)
    )


def test_every_cell_is_that_of_the_csv_file_with_its_declared_type(load):
    version = eventful(load).version
    book, files = sheets_of(version), unzipped(version, "data.zip")
    assert book.sheetnames == ["about", *TABLES, "codebook"]
    for name, table in TABLES.items():
        rows = rows_in(files[f"{name}.csv"])
        assert next(book[name].values) == tuple(rows[0])
        assert [list(map(typed, row)) for row in book[name].iter_rows(min_row=2)] == [
            [READERS[column.type](cell) if (cell := row[column.name]) else None for column in table.columns]
            for row in rows
        ]
        assert (name, len(rows)) in [row[:2] for row in book["about"].values]
    assert book["codebook"].max_row == len(rows_in(files["codebook.csv"])) + 1


def test_text_is_never_a_formula_a_link_a_number_or_markup(version):
    texts = ["=1+1", "{=A1}", "https://example.org", "0012", "1e5", "TRUE", "<r><t>&</t></r>", " a\x07\t_x000D_ 🍄 "]
    for text in texts:
        Caller().go_to("free_response").answer({"text": text})
    cells = [cell for cell in sheets_of(version)["answers"]["G"][1:] if cell.value]
    assert [(typed(cell), cell.hyperlink) for cell in cells] == [(("s", text), None) for text in texts]


def test_a_full_sheet_goes_on_in_another(version, monkeypatch):
    Caller().go_to("end")
    monkeypatch.setattr(workbook, "MAX_ROWS", 11)
    book = sheets_of(version)
    steps = [[row[3] for row in book[name].values] for name in book.sheetnames if name.startswith("answers")]
    assert steps == [["step", *range(10)], ["step", *range(10, 20)], ["step", 20]]
    assert ("answers, answers 2, answers 3", 21) in [row[:2] for row in book["about"].values]
    assert "choices 2" not in book.sheetnames


def test_a_cell_that_excel_cannot_hold_says_so_and_is_not_cut(load):
    items = ", ".join(f"{{id: q{number}, type: text, text: Why}}" for number in range(9))
    version = load(QUICKSTART.replace("[confidence, nasa-tlx]", f"[{{id: long, when: start, items: [{items}]}}]"))
    # Excel counts each of these as two characters.
    Caller().answer().answer({"values": ["🍄" * 2000] * 9})
    book, whole = sheets_of(version), exported(version, "answers.csv")[1]["value"]
    assert (
        book["answers"]["H3"].value
        == f"(Too long for a cell, at {len(whole):,} characters. It is whole in answers.csv.)"
    )
    assert "Cells too long for Excel: 1." in str(list(book["about"].values))
    assert book["questionnaires"]["I2"].value == "🍄" * 2000
