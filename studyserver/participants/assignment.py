"""Gives each participant the least-filled sequence of tasks at consent, and the least-filled condition later.

Call both in the transaction that stores the result. Each simulated responder has its own counts.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from itertools import combinations
from typing import Any, TypeVar

from django.db.models import Count, QuerySet

from domains.seeding import derive_seed
from studyserver.participants.models import Participant
from studyserver.studies.design import Design
from studyserver.studies.models import Version

Choice = TypeVar("Choice")


@cache
def williams_square(size: int) -> list[list[int]]:
    """Orders in which each item has each place, and follows each other item, equally often."""
    first = [(step + 1) // 2 if step % 2 else -step // 2 for step in range(size)]
    rows = [[(item + shift) % size for item in first] for shift in range(size)]
    return rows + [row[::-1] for row in rows] if size % 2 and size > 1 else rows


def least_filled_sequence(participant: Participant) -> dict[str, Any]:
    """The group, then which of its tasks, then their order, then whether counterbalanced tasks exchange worlds."""
    spec = participant.design.spec
    if len(spec["tasks"]) == 1:
        return {"sequence": spec["tasks"][0]["id"]}
    peers, filled = _peers(participant).filter(version=participant.version_id), Counter[Any]()
    for group, sequence, swapped, count in peers.values_list("group", "sequence", "swapped").annotate(Count("pk")):
        tasks = tuple(sequence.split())
        places = [*tasks, *enumerate(tasks), *((task, "swapped", swapped) for task in tasks)]
        for key in (None, ("group", group), (group, frozenset(tasks)), tasks, (tasks, swapped), *places):
            filled[key] += count

    def least(
        choices: Iterable[Choice], own: Callable[[Choice], Any], parts: Callable[[Choice], Iterable[Any]]
    ) -> Choice:
        """Ties go to the choice whose parts are least used, so that any number of people is nearly balanced."""
        return min(
            choices,
            key=lambda choice: (
                filled[own(choice)],
                sum(filled[part] for part in parts(choice)),
                derive_seed(spec["seed"], filled[None], choice),
            ),
        )

    group = least(spec["groups"], lambda name: ("group", name), lambda _: ())
    subsets = combinations(spec["groups"][group], spec["tasks_per_person"] or len(spec["groups"][group]))
    subset = least(subsets, lambda tasks: (group, frozenset(tasks)), lambda tasks: tasks)
    orders = [tuple(subset[index] for index in row) for row in williams_square(len(subset))]
    order = least(orders, lambda tasks: tasks, enumerate)
    paired = [task for task in order if task in spec["partners"]]
    swapped = bool(paired) and least(
        (False, True), lambda swap: (order, swap), lambda swap: ((task, "swapped", swap) for task in paired)
    )
    return {"group": group, "sequence": " ".join(order), "swapped": swapped}


def least_filled_condition(participant: Participant) -> str:
    """Least filled in the group; ties go by counterbalancing, the version, the study and the order of tasks.

    The study counts so that editing it while recruiting favours no condition. If technique varies within
    participants, the conditions of each task and each place come before all these.
    """
    design, own = (
        participant.design,
        (participant.version_id, participant.group, participant.swapped, participant.sequence),
    )
    is_within, cells = "technique" not in design.spec["between"], Counter[tuple[str | int, str]]()
    group, swap, version, study, order = (Counter[str]() for _ in range(5))

    def cells_of(first: str, sequence: str) -> list[tuple[str | int, str]]:
        tasks = sequence.split() if is_within else []
        names = [_condition(design, first, number) for number in range(1, len(tasks) + 1)]
        return [*zip(tasks, names, strict=True), *enumerate(names)]

    peers = (
        _peers(participant).exclude(condition="").values_list("condition", "version", "group", "swapped", "sequence")
    )
    for name, *theirs, count in peers.annotate(Count("pk")):
        for counter, shared in ((study, 0), (version, 1), (group, 2), (swap, 3), (order, 4)):
            counter[name] += count * (tuple(theirs[:shared]) == own[:shared])
        if theirs[0] == own[0]:
            cells.update(dict.fromkeys(cells_of(name, theirs[-1]), count))
    return min(
        design.conditions,
        key=lambda name: (
            sum(cells[cell] for cell in cells_of(name, participant.sequence)),
            *(counter[name] for counter in (group, swap, version, study, order)),
            derive_seed(design.spec["seed"], study.total(), name),
        ),
    )


def condition_of(participant: Participant, task_number: int) -> str:
    return _condition(participant.design, participant.condition, task_number)


def _condition(design: Design, first: str, task_number: int) -> str:
    """If technique varies within participants, the first condition picks a row of a Latin square."""
    if "technique" in design.spec["between"]:
        return first
    names = list(design.conditions)
    return names[williams_square(len(names))[names.index(first)][(task_number - 1) % len(names)]]


def _peers(participant: Participant) -> QuerySet[Participant]:
    # Arrivals queue on the version's row. SQLite ignores the lock, having let in only one writer anyway.
    own = Version.objects.select_for_update(no_key=True).only("study").get(pk=participant.version_id)
    return Participant.objects.filter(version__study=own.study_id, responder=participant.responder)
