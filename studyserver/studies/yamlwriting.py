"""Writes the plain data of `yamltree`, whose scalars are all text, as YAML that a person would write."""

import json
import re
from typing import Any

UNPRINTABLE = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]"
BARE = r"(-?\w)([\w .?!’'/()+-]*[\w.?!’')])?"


def inline(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{inline(key)}: {inline(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    if re.fullmatch(BARE, value) and value.lower() != "null":
        return str(value)
    return re.sub(UNPRINTABLE, lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))


def entry(key: str | None, value: Any, column: int) -> str:
    """A setting, or without a key a list's item, which starts at this column of a line."""
    return ("-" if key is None else f"{inline(key)}:") + after_mark(value, column, in_list=key is None)


def after_mark(value: Any, column: int, in_list: bool) -> str:
    """What follows the colon or the dash of an entry."""
    inner = "\n" + " " * (column + 2)
    if isinstance(value, str) and re.fullmatch(r"(?s)\S(.*\S)?\n", value) and not re.search(UNPRINTABLE, value):
        return " |" + "".join(inner + line if line else "\n" for line in value[:-1].split("\n"))
    if isinstance(value, str) or not value:
        return f" {inline(value)}"
    entries = value.items() if isinstance(value, dict) else [(None, each) for each in value]
    return (" " if in_list else inner) + inner.join(entry(key, each, column + 2) for key, each in entries)
