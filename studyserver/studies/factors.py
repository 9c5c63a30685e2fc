"""How a study's tasks make up its factors: the contrasts, the groups of people, and counterbalanced pairs."""

from collections.abc import Mapping, Sequence
from itertools import permutations, product
from typing import Literal

from domains.material import Json, Options
from studyserver.studies.fields import Problem, Slug, unknown
from studyserver.studies.taskspec import TaskSpec

Factor = Literal["technique", "reward", "feature", "environment", "situational"]
Levels = Mapping[str, Mapping[str, str]]
"""By task and axis."""


class ContrastSpec(Options):
    """Two tasks that differ on one axis."""

    low: Slug
    high: Slug


def contrasts(levels: Levels, named: Sequence[ContrastSpec] | None) -> list[Json]:
    """Those named, or else every two tasks that differ on one axis."""

    def axis_of(low: str, high: str) -> str | None:
        axes = _differences(levels, low, high)
        return axes[0] if len(axes) == 1 and levels[low][axes[0]] == "low" else None

    for at, contrast in enumerate(named or ()):
        for side, task in contrast:
            if task not in levels:
                raise Problem(unknown("task", task, levels), "contrasts", at, side)
        if axis_of(contrast.high, contrast.low):
            raise Problem(f"“{contrast.low}” is the more complex task. Exchange `low` and `high`.", "contrasts", at)
        if not axis_of(contrast.low, contrast.high):
            axes = " and ".join(_differences(levels, contrast.low, contrast.high)) or "no axis"
            message = (
                f"These tasks differ on {axes}, and a contrast needs exactly one. Pick others, or set `complexity`."
            )
            raise Problem(message, "contrasts", at)
    pairs = permutations(levels, 2) if named is None else ((each.low, each.high) for each in named)
    return [{"axis": axis, "low": low, "high": high} for low, high in pairs if (axis := axis_of(low, high))]


def groups(tasks: Sequence[str], found: Sequence[Json], between: Sequence[str]) -> dict[str, list[str]]:
    """The tasks of each group of people. A group has one level of each axis that is varied between them."""
    axes = sorted(set(between) - {"technique"})
    for axis in axes:
        if not any(contrast["axis"] == axis for contrast in found):
            raise Problem(f"No contrast is on the {axis} axis. Add two tasks that differ only on it.", "between")
    result = {}
    for levels in product(("low", "high"), repeat=len(axes)):
        group = dict(zip(axes, levels, strict=True))
        other_sides = [
            (each, "low" if group[each["axis"]] == "high" else "high") for each in found if each["axis"] in group
        ]
        barred = {contrast[side] for contrast, side in other_sides}
        name = " ".join(f"{axis}={level}" for axis, level in group.items())
        result[name] = [task for task in tasks if task not in barred]
        if not result[name]:
            raise Problem(f"People with {name} would have no task. Add one, or vary fewer factors here.", "between")
    return result


def partners(tasks: Sequence[TaskSpec], levels: Levels) -> dict[str, str]:
    """Each counterbalanced task's partner, both ways round."""
    found: dict[str, str] = {}
    for at, task in enumerate(tasks):
        if other := task.counterbalance_with:
            path = "tasks", at, "counterbalance_with"
            if other not in levels or other == task.id:
                raise Problem(unknown("other task", other, levels.keys() - {task.id}), *path)
            if found.setdefault(task.id, other) != other or found.setdefault(other, task.id) != task.id:
                raise Problem("A task can be counterbalanced with only one other. Remove this line.", *path)
            if axes := [axis for axis in _differences(levels, task.id, other) if axis != "situational"]:
                raise Problem(
                    f"The two tasks differ in {axes[0]} complexity, so they cannot exchange worlds. Pair others.", *path
                )
    return found


def _differences(levels: Levels, one: str, other: str) -> list[str]:
    return [axis for axis, level in levels[one].items() if level != levels[other][axis]]
