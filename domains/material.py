"""What preparation produces, shared by techniques and assessments."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict

if TYPE_CHECKING:
    from domains.task import Task

Json = dict[str, Any]

ANY_CASE = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
"""Marks an option whose value is a keyword or an id."""


@dataclass(frozen=True)
class Material:
    """Only `shown` may reach a participant. `private` holds right answers and figures for the researcher."""

    shown: Json = field(default_factory=dict)
    private: Json = field(default_factory=dict)


class Options(BaseModel):
    """Settings from a study file. A misspelt one is an error, never a silent default."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True)

    def check(self, task: "Task") -> None:
        """Raises PreparationError if it is plain, without planning, that these options don't suit the task."""


class PreparationError(Exception):
    """The task cannot be explained or tested as asked. The message names the rule and the way to relax it."""
