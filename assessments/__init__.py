"""Tests of understanding. Each is one module that builds its questions, checks an answer and scores it."""

from collections.abc import Sequence
from typing import Any, Protocol

from assessments import demonstration, feature_selection, free_response, preference
from assessments.screen import Screen
from domains.material import Json, Material
from domains.task import Task


class Assessment(Screen, Protocol):
    @property
    def SCORE(self) -> str:
        """The name of its main score."""

    @property
    def Options(self) -> Any: ...

    def prepare(self, task: Task, options: Any) -> Material: ...

    def score(self, material: Material, answers: Sequence[Json]) -> dict[str, float]:
        """The scores of a full set of checked answers."""


# In the order they are asked. Feature selection reveals the feature list, so it must follow free response.
ASSESSMENTS: dict[str, Assessment] = {
    "free_response": free_response,
    "feature_selection": feature_selection,
    "preference": preference,
    "demonstration": demonstration,
}
