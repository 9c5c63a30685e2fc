"""The rules of Psych-DS 1.5.1, as its schema states them and its validator applies them. It imports no product code.

A dataset is a mapping from paths to bytes. Most of what the validator only warns of counts as a fault here.
"""

import json
import re

SCHEMA_ORG = ("https://schema.org/", "http://schema.org/")
KEYWORDS = {"study", "site", "subject", "session", "task", "condition", "trial", "stimulus", "description"}
UNCHECKED = ("materials/", "documentation/", "analysis/", "results/", "products/")
AT_THE_ROOT = {"dataset_description.json", "README.md", "CHANGES.md"}
PROPERTIES = {
    "Dataset": {"name", "description", "variableMeasured", "keywords", "dateCreated", "author", "license", "citation"},
    "PropertyValue": {"name", "description", "unitText", "minValue", "maxValue"},
}
CELL = re.compile(r'(?:"((?:[^"]|"")*)"|([^",\n]*))([,\n]|\Z)')


def faults(dataset):
    yield from (f"{path} is missing" for path in AT_THE_ROOT - dataset.keys())
    tables = {}
    for path, content in dataset.items():
        if not content:
            yield f"{path} is empty"
        if path.endswith(".json"):
            yield from _as_json_ld(path, json.loads(content.decode()))
        if path.startswith("data/"):
            yield from _name(path.rpartition("/")[2])
            tables[path] = _records(content.decode())
        elif path not in AT_THE_ROOT and not path.startswith(UNCHECKED):
            yield f"{path} has no place in the standard"
    if not tables:
        yield "there is no data file"
    for path, records in tables.items():
        yield from _shape(path, records)
    about = json.loads(dataset.get("dataset_description.json", "{}"))
    yield from _description(about, {name for records in tables.values() if records for name in records[0]})


def _name(name):
    *pairs, ending = name.split("_")
    if ending != "data.csv" or not pairs or not all(re.fullmatch("[a-z]+-[A-Za-z0-9]+", pair) for pair in pairs):
        yield f"{name} is not keywords and then _data.csv"
    elif not {pair.partition("-")[0] for pair in pairs} <= KEYWORDS:
        yield f"{name} has an unofficial keyword"


def _records(text):
    """Every line end is one, a blank line is a row, and a quote may only enclose a whole cell. None if one does not."""
    text, at, records, row = re.sub("\r\n?", "\n", text), 0, [], []
    while at < len(text) or row:
        if not (cell := CELL.match(text, at)):
            return None
        row.append(cell[1] or cell[2] or "")
        if cell[3] != ",":
            records.append(row)
            row = []
        at = cell.end()
    return records


def _shape(path, records):
    if not records:
        yield f"{path} is not CSV with a header"
        return
    header, *rows = records
    if len(set(header)) < len(header):
        yield f"{path} repeats a column"
    if any(len(row) != len(header) for row in rows):
        yield f"{path} has a row of another length"
    elif "row_id" in header and len({row[header.index("row_id")] for row in rows}) < len(rows):
        yield f"{path} repeats a row_id"


def _description(about, columns):
    if about.get("@context") not in SCHEMA_ORG or about.get("@type") != "Dataset":
        yield "the description is not a schema.org Dataset"
    yield from (f"{key} is required" for key in ("name", "description", "variableMeasured") if not about.get(key))
    variables = about.get("variableMeasured", [])
    for node, kind in [(about, "Dataset"), *((variable, "PropertyValue") for variable in variables)]:
        if node.get("@type") != kind or node.keys() - {"@context", "@type"} - PROPERTIES[kind]:
            yield f"{node.get('name')} is not a {kind} with that type's properties"
    names = {variable["name"] for variable in variables}
    yield from (f"the column {name} is not described" for name in columns - names)
    yield from (f"the variable {name} is in no file" for name in names - columns)


def _as_json_ld(path, value):
    """Some releases expand every JSON file, wherever it lies, under schema.org's context, with its `id` and `type`."""
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        if str(key).lstrip("@") in ("id", "type", "context") and not isinstance(inner, str):
            yield f"{path} is not JSON-LD at {key}"
        yield from _as_json_ld(path, inner)
