from collections.abc import Iterator
from functools import lru_cache

from assessments.demonstration import human_return
from studyserver.exports.batch import Batch
from studyserver.exports.columns import OF_A_STEP, Column
from studyserver.exports.table import Row, Table
from studyserver.participants.steps import PLAYED
from studyserver.studies.design import Design

ATTEMPT = Column("attempt", "integer", "The attempt at the map, from 1.")


@lru_cache(maxsize=1024)
def move_names(design: Design, task: str) -> list[str]:
    return [
        "_".join(action["id"].split()) for action in design.material(task, "introduction").shown["world"]["actions"]
    ]


def _trajectories(batch: Batch) -> Iterator[Row]:
    for given in batch.answers(*PLAYED):
        value, names = given.value, move_names(given.design, given.task)
        material = given.design.material(given.task, "demonstration")
        benchmarks = material.private["scenarios"][value["scenario"]] if given.kind == "demonstration" else {}
        attempts = [*value.get("earlier", ()), value["actions"]]
        for number, actions in enumerate(attempts, 1):
            is_last = number == len(attempts)
            yield (
                *(*given.place, given.kind, value["scenario"] + 1, number, is_last, len(actions)),
                " ".join(map(names.__getitem__, actions)),
                human_return(material, value) if is_last else None,
                *(benchmarks.get("best_return"), benchmarks.get("random_return")),
            )


TRAJECTORIES = Table(
    "trajectories",
    "Trajectories",
    "A row for each attempt at a map, with its moves, its return and the best return.",
    ("participant", "step", "attempt"),
    (
        *OF_A_STEP,
        Column("kind", "label", "The kind of step. Practice is never scored.", levels=PLAYED),
        Column("scenario", "integer", "The map's number among its world's maps of this kind, from 1."),
        ATTEMPT,
        Column("last_attempt", "boolean", "Whether it is the last attempt, which is the one that counts."),
        Column("move_count", "integer", "How many moves were made."),
        Column("moves", "text", "The moves by name, in order, with spaces between."),
        Column("route_return", "number", "The route's true return. Only a last attempt has one."),
        Column("best_return", "number", "The best return found on this map. Empty in practice."),
        Column("random_return", "number", "The mean return of random play on this map. Empty in practice."),
    ),
    _trajectories,
)
