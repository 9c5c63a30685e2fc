"""Reads YAML into plain data, remembering the line of every value.

Scalars stay text, and the study's schema converts them. So `title: 2027` is a title and `seed: 010` is ten.
"""

import re
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

MAX_BYTES = 256_000
TOO_LONG = f"The file is over {MAX_BYTES:,} bytes. Shorten its texts."
MAX_DEPTH = 20
MAX_VALUES = 20_000

Path = tuple[str | int, ...]


class BadYaml(Exception):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def as_key(name: str) -> str:
    return re.sub(r"[\s-]+", "_", name.strip().lower())


def read_tree(text: str) -> tuple[Any, dict[Path, int]]:
    if len(text.encode()) > MAX_BYTES:
        raise BadYaml(1, TOO_LONG)
    if control := re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]", text):
        line = text.count("\n", 0, control.start()) + 1
        raise BadYaml(line, f"There is an invisible control character, {control[0]!r}. Retype the line.")
    yaml = YAML(typ="safe", pure=True)
    yaml.max_depth = MAX_DEPTH
    try:
        root = yaml.compose(text)
    except MarkedYAMLError as error:
        raise _explained(error, text) from error
    if root is None:
        raise BadYaml(1, "The file is empty. Start from the example in docs/study-file.md.")
    lines: dict[Path, int] = {}
    return _plain(root, (), root.start_mark.line + 1, lines, text), lines


def _explained(error: MarkedYAMLError, text: str) -> BadYaml:
    # An unclosed quote or bracket is noticed far from where it opens.
    opened = re.search("quoted|flow|simple key", error.context or "") and error.context_mark
    line = (opened or error.problem_mark).line + 1
    if isinstance(error, MaxDepthExceededError):
        return BadYaml(line, f"Values are nested more than {MAX_DEPTH} deep. Check the brackets and indentation.")
    lines = dict(enumerate(text.split("\n"), 1))
    if re.match(r" *[\t\xa0]", lines.get(line, "")):
        return BadYaml(line, "The line is indented with a tab or a no-break space. Use plain spaces.")
    # Without its space a colon ends no name, and the parser may stumble only on the next line.
    for near in (line, line - 1):
        if re.match(r" *[\w-]+:\xa0", lines.get(near, "")):
            return BadYaml(near, "The colon is followed by a no-break space. Retype it as a plain space.")
    if text.lstrip().startswith("```"):
        return BadYaml(line, "The file is wrapped in a Markdown code fence. Remove the lines with ```.")
    return BadYaml(
        line,
        f"This is not valid YAML: {error.problem}. Check the indentation, close every quote and bracket, "
        "and put quotes around text that holds a colon.",
    )


def _plain(node: Node, path: Path, line: int, lines: dict[Path, int], text: str) -> Any:
    lines[path] = line
    # Aliases can multiply a small file without end.
    if len(lines) > MAX_VALUES or len(path) > MAX_DEPTH:
        raise BadYaml(line, f"The file expands past {MAX_VALUES:,} values or {MAX_DEPTH} levels. Remove aliases.")
    if isinstance(node, SequenceNode):
        return [
            _plain(item, (*path, index), item.start_mark.line + 1, lines, text) for index, item in enumerate(node.value)
        ]
    if isinstance(node, MappingNode):
        mapping = {}
        for key_node, value in node.value:
            key_line = key_node.start_mark.line + 1
            if not isinstance(key_node.value, str):
                raise BadYaml(key_line, "A setting's name must be a plain word. Remove the brackets.")
            key = as_key(key_node.value)
            if key in mapping:
                raise BadYaml(key_line, f"`{key}` is already set on line {lines[*path, key]}. Remove one of them.")
            mapping[key] = _plain(value, (*path, key), key_line, lines, text)
        return mapping
    if node.tag == "tag:yaml.org,2002:null":
        if path and ":" in str(path[-1]):
            raise BadYaml(line, "A name runs into its value. Put a space after the colon.")
        raise BadYaml(line, "A value is missing here. Give one, or remove the line. Text with a comma may need quotes.")
    if re.search(r"[\ud800-\udfff]", node.value):
        raise BadYaml(line, "A “\\u” code here is only half a character. Type the character itself.")
    is_unquoted = isinstance(node, ScalarNode) and not node.style
    after = text[node.end_mark.index : node.end_mark.index + 6] if is_unquoted else ""
    if re.match(r" #\d", after):
        raise BadYaml(line, "YAML drops everything from “ #” onward. Put quotes around the text.")
    if re.search(r"\D\d{1,3}$", node.value) and re.match(r",\d{3}\b", after):
        raise BadYaml(line, "The comma in this number would split the text in two. Put quotes around it.")
    return node.value
