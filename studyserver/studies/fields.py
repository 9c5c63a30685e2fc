"""The kinds of value in a study file, and how a problem with one is reported."""

import difflib
from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from domains.declarations import MAX_WEIGHT
from domains.material import ANY_CASE


class Problem(ValueError):
    """A cause and its fix, found at a path below the part being checked."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.path = path


def unknown(what: str, name: object, choices: Iterable[str]) -> str:
    names = list(choices)
    close = difflib.get_close_matches(str(name), names, n=1)
    fix = f"Did you mean “{close[0]}”?" if close else f"Use one of: {', '.join(names)}." if names else "Remove it."
    return f"There is no {what} “{str(name)[:60]}”. {fix}"


def _plain_minus(value: Any) -> Any:
    return value.replace("−", "-").replace("–", "-") if isinstance(value, str) else value


Slug = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]*$", max_length=50), ANY_CASE]
Name = Annotated[str, ANY_CASE]
Weight = Annotated[int, Field(ge=-MAX_WEIGHT, le=MAX_WEIGHT), BeforeValidator(_plain_minus)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^[^\x00]*$")]
Level = Annotated[Literal["low", "high"], ANY_CASE]
