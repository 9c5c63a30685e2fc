"""FS: the participant picks features from the whole list and weighs each."""

from collections.abc import Sequence
from statistics import fmean
from typing import Annotated

from assessments.metrics import Order, reward_overlap
from assessments.screen import Answer, InvalidAnswer, Variant
from domains.declarations import MAX_WEIGHT
from domains.material import ANY_CASE, Json, Material
from domains.material import Options as BaseOptions
from domains.seeding import shuffled
from domains.task import Task

SCORE = "fs"
FLOOR_GUESSES = 2000


class Options(BaseOptions):
    order: Annotated[Order, ANY_CASE] = "signed"
    """Whether features are ranked by signed weight or by absolute weight."""


class Weights(Answer):
    weights: dict[str, int]


def prepare(task: Task, options: Options) -> Material:
    features = [
        {
            "id": feature.id,
            "label": feature.label,
            "description": feature.description,
            "icons": list(feature.icons),
            "unit": feature.unit,
        }
        for feature in task.domain.features
    ]
    private = {"weights": dict(task.weights), "order": options.order, "floor": _floor(task, options.order)}
    return Material({"features": features, "max_weight": MAX_WEIGHT}, private)


def _floor(task: Task, order: Order) -> float:
    """The mean score of ticking every feature and ranking them at random."""
    ids = [feature.id for feature in task.domain.features]
    guesses = task.rng("floor").normal(size=(FLOOR_GUESSES, len(ids))).tolist()
    return fmean(reward_overlap(dict(zip(ids, row, strict=True)), task.weights, order=order) for row in guesses)


def variants(shown: Json, seed: int) -> list[Variant]:
    return [shuffled(len(shown["features"]), seed)]


def present(shown: Json, variant: Variant) -> Json:
    return shown | {"features": [shown["features"][index] for index in variant]}


def check(material: Material, variant: Variant, answer: Json) -> Json:
    weights = Weights.model_validate(answer).weights
    listed = [material.shown["features"][index]["id"] for index in variant]
    for name, weight in weights.items():
        if name not in listed:
            raise InvalidAnswer(f"“{name[:50]}” is not one of the listed features.")
        if not 1 <= abs(weight) <= MAX_WEIGHT:
            raise InvalidAnswer(f"The weight of “{name}” must be from −{MAX_WEIGHT} to {MAX_WEIGHT}, and not 0.")
    return {"weights": weights, "listed": listed}


def score(material: Material, answers: Sequence[Json]) -> dict[str, float]:
    answer, truth, order = answers[0]["weights"], material.private["weights"], material.private["order"]
    return {
        "fs": reward_overlap(answer, truth, order=order),
        "fs_signed": reward_overlap(answer, truth, order=order, signed=True),
    }
