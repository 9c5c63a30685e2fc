"""The kinds of value in a study file, and how a problem with one is reported."""

import difflib
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from domains.declarations import MAX_WEIGHT
from domains.material import ANY_CASE
from studyserver.studies.yamltree import as_key


class Problem(ValueError):
    """A cause and its fix, found at a path below the part being checked."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.path = path


def unknown(what: str, name: object, choices: Iterable[str], list_all: bool = True) -> str:
    names = list(choices)
    close = difflib.get_close_matches(str(name), names, n=1)
    listed = f" Use one of: {', '.join(names)}." if names else " Remove it."
    return f"There is no {what} “{str(name)[:60]}”." + (f" Did you mean “{close[0]}”?" if close else listed * list_all)


def refuse_repeats(section: str, key: str, names: Sequence[str]) -> None:
    for index, name in enumerate(names):
        if name in names[:index]:
            raise Problem(f"Two {section} are called “{name}”. Give this one its own `{key}`.", section, index)


def plain_minus(value: Any) -> Any:
    return value.replace("−", "-").replace("–", "-") if isinstance(value, str) else value


KEYWORD = BeforeValidator(lambda value: as_key(value) if isinstance(value, str) else value)
"""Marks a keyword of several words, which may be spelled as a setting's name may."""

Slug = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]*$", max_length=50), ANY_CASE]
Name = Annotated[str, ANY_CASE]
Weight = Annotated[int, Field(ge=-MAX_WEIGHT, le=MAX_WEIGHT), BeforeValidator(plain_minus)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^[^\x00]*$")]
Level = Annotated[Literal["low", "high"], ANY_CASE]
