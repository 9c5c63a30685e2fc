"""Turns a study file into a checked study, or into messages that give the line, the cause and the fix."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from studyserver.errors import UserError
from studyserver.studies import yamltree
from studyserver.studies.fields import Problem, unknown
from studyserver.studies.spec import StudySpec

MAX_BYTES = 256_000
MAX_MESSAGES = 20
SHIPPED = {path.stem: path for path in sorted((Path(__file__).parent / "examples").glob("*.yaml"))}

SHAPES = {
    "model_type": "settings, each written `name: value` on its own line",
    "dict_type": "entries, each written `name: value` on its own line",
    "list_type": "a list, with each entry on its own line after “- ”",
    "string_type": "one piece of text",
    "int_parsing": "a whole number, such as 3",
    "float_parsing": "a number with a decimal point, such as 0.5",
    "decimal_parsing": "a plain number, such as 0.75, with no currency sign or “%”",
    "bool_parsing": "true or false",
}


class InvalidStudyFile(UserError):
    def __init__(self, name: str, problems: list[tuple[int, str]]) -> None:
        super().__init__("\n".join(f"{name}:{line}: {text}" for line, text in sorted(problems)[:MAX_MESSAGES]))


@dataclass(frozen=True)
class StudyFile:
    name: str
    text: str
    spec: StudySpec


def read_study_file(path: Path) -> StudyFile:
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise InvalidStudyFile(str(path), [(1, f"The file is over {MAX_BYTES:,} bytes. Shorten its texts.")])
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InvalidStudyFile(str(path), [(line, "This is not UTF-8 text. Save the file as UTF-8.")]) from error
    return parse_study(text, str(path), path.parent)


def parse_study(text: str, name: str, folder: Path | None = None) -> StudyFile:
    """Without the `folder` that it was read from, a study can name only installed domains, and runs no code."""
    try:
        data, lines = yamltree.read_tree(text)
    except yamltree.BadYaml as error:
        raise InvalidStudyFile(name, [(error.line, str(error))]) from error
    try:
        return StudyFile(name, text, StudySpec.model_validate(data, context={"folder": folder}))
    except ValidationError as invalid:
        raise InvalidStudyFile(name, [_located(error, lines) for error in invalid.errors()]) from invalid


def _located(error: ErrorDetails, lines: dict[yamltree.Path, int]) -> tuple[int, str]:
    cause = error.get("ctx", {}).get("error")
    path: yamltree.Path = ()
    # Pydantic's location also holds steps that are not in the file, such as a condition's technique.
    for step in (*error["loc"], *(cause.path if isinstance(cause, Problem) else ())):
        if (*path, step) in lines:
            path = (*path, step)
    return lines[path], str(cause) if cause else _worded(error)


def _worded(error: ErrorDetails) -> str:
    kind, names = error["type"], [step for step in error["loc"] if isinstance(step, str)]
    subject = f"`{names[-1]}`" if names else "The file"
    found = f" It is “{error['input'][:60]}”." if isinstance(error["input"], str) else ""
    if kind == "missing":
        return f"{subject} is missing. Add it as `{names[-1]}: …`."
    if kind == "extra_forbidden":
        return unknown("setting", names[-1], _settings_at(error["loc"][:-1]))
    if kind == "string_pattern_mismatch" and names[-1] == "language":
        return f"{subject} has the wrong form.{found} Make it a language code, such as de or pt-BR."
    if kind == "string_pattern_mismatch":
        return f"{subject} has a character that is not allowed.{found} Use letters, digits, “-” and “_”."
    if kind in SHAPES:
        return f"{subject} has the wrong form.{found} Make it {SHAPES[kind]}."
    return f"{subject} is not allowed as it stands.{found} {error['msg'].replace('Input should', 'It must')}."


def _settings_at(location: yamltree.Path) -> list[str]:
    schema = StudySpec.model_json_schema(mode="serialization")
    node: dict[str, Any] = schema
    for step in location:
        if isinstance(step, int):
            node = node["items"]
        elif "discriminator" in node:
            node = {"$ref": node["discriminator"]["mapping"][step]}
        else:
            node = node["properties"][step]
        node = node.get("anyOf", [node])[0]
        if "$ref" in node:
            node = schema["$defs"][node["$ref"].rpartition("/")[2]]
    return list(node["properties"])
