"""Who holds a place, and which cells can take another person. A cell is a group and a condition."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from studyserver.participants.models import HUMAN, Outcome
from studyserver.participants.statements import count_holders
from studyserver.studies.design import Design
from studyserver.studies.models import Study

Cell = tuple[str, str]


class Holders(NamedTuple):
    """People who were assigned alike, and have completed or are still under way. Nobody excluded is among them."""

    outcome: str
    version_id: int
    condition: str
    group: str
    swapped: bool
    sequence: str
    people: int


def lock_study(study_id: int) -> Study:
    """Arrivals queue on the study's row. SQLite ignores the lock, having let in only one writer anyway."""
    return Study.objects.select_for_update(no_key=True).get(pk=study_id)


def holders_of(study_id: int, responder: str) -> list[Holders]:
    """Test runs and each simulated responder have their own counts."""
    return [Holders(*row) for row in count_holders(study_id, responder)]


def fill(holders: Sequence[Holders]) -> tuple[Counter[Cell], Counter[Cell]]:
    """Places held, and those of them completed. All versions count, so that editing a study resets no quota."""
    held, completed = Counter[Cell](), Counter[Cell]()
    for each in holders:
        held[each.group, each.condition] += each.people
        completed[each.group, each.condition] += each.people * (each.outcome == Outcome.COMPLETED)
    return held, completed


def cells_of(design: Design) -> list[Cell]:
    return list(product(design.spec["groups"], design.conditions))


def open_cells(study: Study, design: Design, responder: str, holders: Sequence[Holders]) -> list[Cell]:
    """Empty if the study is full."""
    cells, quota = cells_of(design), study.recruitment["places_per_cell"]
    if not quota or responder != HUMAN:
        return cells
    held, completed = fill(holders)
    free = [cell for cell in cells if held[cell] < quota]
    # A platform sends a replacement as soon as someone gives up, which is long before we can know of it.
    if not free and study.recruitment["overbook"]:
        return [cell for cell in cells if completed[cell] < quota]
    return free


def is_full(study: Study, design: Design) -> bool:
    has_quota = bool(study.recruitment["places_per_cell"])
    return has_quota and not open_cells(study, design, HUMAN, holders_of(study.pk, HUMAN))
