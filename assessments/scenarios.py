"""Scenarios to test on."""

from collections.abc import Iterator
from itertools import count

from domains.footage import still
from domains.material import PreparationError
from domains.task import Purpose, Task

MAX_REPEATS = 200


def untaught_scenarios(task: Task, purpose: Purpose) -> Iterator[int]:
    """Seeds without end. In a small world another seed can give a taught map, where copying would score."""
    taught = [task.scenario(Purpose.PRACTICE, 0), *task.teaching_scenarios()]
    seen, repeats = {repr(still(task.domain, seed)) for seed in taught}, 0
    for index in count():
        seed = task.scenario(purpose, index)
        repeats = repeats + 1 if repr(still(task.domain, seed)) in seen else 0
        if repeats == MAX_REPEATS:
            raise PreparationError(
                f"Every test scenario of {task.domain.id} starts out looking like one of the {len(taught)} that are "
                "shown earlier. Make `start` vary more with its seed."
            )
        if not repeats:
            yield seed
