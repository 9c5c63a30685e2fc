"""How long the explanation was looked at, and how the rover fared meanwhile."""

from statistics import fmean
from typing import Annotated

from pydantic import Field, model_validator

from assessments import rover
from assessments.screen import Answer, InvalidAnswer
from domains import material
from domains.material import Json

LONGEST_MS = 86_400_000
MAX_PRESSES = 5000


class Options(material.Options):
    min_seconds: float = Field(0, ge=0, le=3600)
    """How long the explanation must be in view before the participant can go on."""
    max_seconds: float | None = Field(None, ge=1, le=3600)
    """How long it may be in view before the study goes on by itself."""

    @model_validator(mode="after")
    def _in_order(self) -> "Options":
        if self.max_seconds and self.min_seconds > self.max_seconds:
            raise ValueError("`min_seconds` is above `max_seconds`. Lower it.")
        return self


class Viewed(Answer):
    viewed_ms: int = Field(ge=0, le=LONGEST_MS)
    presses: list[Annotated[int, Field(ge=0)]] = Field([], max_length=MAX_PRESSES)
    """When the rover was steadied, on the same clock."""


def terms(task: Json, practice: bool) -> Json:
    """The time limits and the rover's course, for a frozen task's explanation or its rover practice."""
    course = rover.schedule(task["rover"], practice) if task["rover"] else None
    if practice and course:
        least = most = course["lap_ms"]
    else:
        limits = task["viewing"]
        least, most = round(1000 * limits["min_seconds"]), round(1000 * (limits["max_seconds"] or 0))
    return {"min_ms": least, "max_ms": most or LONGEST_MS, "rover": course}


def check(agreed: Json, answer: Json) -> Json:
    """`agreed` comes from `terms`."""
    viewed = Viewed.model_validate(answer)
    if viewed.viewed_ms < agreed["min_ms"]:
        raise InvalidAnswer(f"Please stay on this page for at least {agreed['min_ms'] / 1000:g} seconds.")
    if viewed.viewed_ms > agreed["max_ms"] or any(press > viewed.viewed_ms for press in viewed.presses):
        raise InvalidAnswer("A time lies past the end of the viewing.")
    if not agreed["rover"]:
        return {"viewed_ms": viewed.viewed_ms}
    return viewed.model_dump() | rover.tally(agreed["rover"], viewed.presses, viewed.viewed_ms)


def measures(answer: Json) -> dict[str, float]:
    """The export's columns for a checked answer."""
    found = {f"rover_{name}": answer[name] for name in ("hits", "misses", "false_alarms") if name in answer}
    if answer.get("reaction_ms"):
        found["rover_reaction_ms"] = fmean(answer["reaction_ms"])
    return found | {"viewing_seconds": answer["viewed_ms"] / 1000}
