"""The forms' controls, derived from the declarations of a study file's settings."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic.fields import FieldInfo

from studyserver.dashboard.design.drafts import plain_lines
from studyserver.dashboard.design.labels import CHOICES, HINTS, LABELS, UNSET, spoken
from studyserver.studies.yamltree import Path, as_key

BOOLEAN = TypeAdapter(bool)
YES_OR_NO = {"true": "Yes", "false": "No"}


class Misshapen(Exception):
    """The file has, say, a list where a form needs text, so only the YAML can show it."""


@dataclass
class Control:
    path: Path
    label: str
    value: Any
    """As it is shown: text, or for ticks a list. Only a control that comes back different changes the file."""
    widget: Literal["line", "prose", "select", "ticks", "weight"] = "line"
    hint: str = ""
    placeholder: str = ""
    choices: dict[str, str] = field(default_factory=dict)
    reshapes: bool = False
    """Whether other controls depend on it."""
    errors: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return name_of(self.path)

    def offering(self, choices: dict[str, str], reshapes: bool = False) -> "Control":
        """What the file says is always among the choices, in the spelling that they have."""
        known = {as_key(choice): choice for choice in choices}
        values = self.value if self.widget == "ticks" else [self.value]
        values = [known.get(as_key(value), " ".join(value.split())) for value in values]
        self.choices = choices | {value: value for value in values if value not in choices}
        self.value, self.widget = (values, "ticks") if self.widget == "ticks" else (values[0], "select")
        self.reshapes = reshapes
        return self


def name_of(path: Path) -> str:
    return ".".join(map(str, path))


def value_at(data: Any, path: Path, kind: type) -> Any:
    """An empty one of its kind if it is not set."""
    for step in path:
        if isinstance(step, int) and isinstance(data, list):
            data = data[step]
        elif isinstance(step, str) and isinstance(data, dict):
            if step not in data:
                return kind()
            data = data[step]
        else:
            raise Misshapen
    if not isinstance(data, kind):
        raise Misshapen
    return data


def text_at(data: Any, path: Path) -> str:
    return plain_lines(value_at(data, path, str)).replace("\0", "\ufffd").strip()


def labelled(setting: str, choices: Iterable[str]) -> dict[str, str]:
    return {choice: CHOICES.get(setting, {}).get(choice, spoken(choice)) for choice in choices}


def model_in(declared: FieldInfo) -> type[BaseModel] | None:
    kind = _bare(declared.annotation)
    return kind if isinstance(kind, type) and issubclass(kind, BaseModel) else None


def controls_of(model: type[BaseModel], data: Any, path: Path, names: Iterable[str] = ()) -> Iterator[Control]:
    """For the named settings, or all. One that holds further settings or a free list has no control."""
    for name in names or model.model_fields:
        declared = model.model_fields[name]
        kind = _bare(declared.annotation)
        control = Control((*path, name), LABELS.get(name, spoken(name)), "")
        control.hint = HINTS.get(name, declared.description or "")
        if get_origin(kind) is list and get_origin(item := _bare(get_args(kind)[0])) is Literal:
            ticked = value_at(data, control.path, list)
            control.value = [text_at(ticked, (at,)) for at in range(len(ticked))]
            control.value = control.value if name in value_at(data, path, dict) else declared.default
            control.widget = "ticks"
            yield control.offering(labelled(name, get_args(item)))
        elif get_origin(kind) not in (list, dict) and not model_in(declared):
            yield _single(control, name, declared, text_at(data, control.path))


def _single(control: Control, name: str, declared: FieldInfo, value: str) -> Control:
    kind = _bare(declared.annotation)
    default = "" if declared.is_required() or declared.default is None else str(declared.default)
    if kind is not bool and get_origin(kind) is not Literal:
        control.value, control.placeholder = value, default
        control.widget = "prose" if "\n" in value or "Markdown" in control.hint else "line"
        return control
    control.value = value or default
    if kind is bool:
        with suppress(ValidationError):
            control.value = str(BOOLEAN.validate_python(control.value))
    unset = {"": UNSET.get(name, "Automatic")} if declared.default is None else {}
    return control.offering(unset | (YES_OR_NO if kind is bool else labelled(name, map(str, get_args(kind)))))


def _bare(kind: Any) -> Any:
    """Without `Annotated` and `| None`."""
    if get_origin(kind) in (Annotated, Union, UnionType):
        return _bare(next(each for each in get_args(kind) if each is not NoneType))
    return kind
