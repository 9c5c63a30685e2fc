"""FR: the participant says in their own words what the agent cares about, and people code the text."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from assessments import feature_selection
from assessments.coding import Code
from assessments.metrics import Understanding
from assessments.screen import Answer, Variant, checked_text
from domains import Concept, Feature
from domains.material import Json, Material
from domains.task import Task

SCORE = "fr"
MAX_LENGTH = 5000

Options = feature_selection.Options


class Text(Answer):
    text: str


def prepare(task: Task, options: Options) -> Material:
    truth = feature_selection.prepare(task, options).private
    return Material({"max_length": MAX_LENGTH}, truth | vocabulary(task.domain.features, task.concepts))


def vocabulary(features: Iterable[Feature], concepts: Iterable[Concept]) -> Json:
    """What coders pick from, and all that a suggestion is made from."""

    def term(each: Feature | Concept) -> Json:
        return {"id": each.id, "label": each.label, "description": each.description, "synonyms": list(each.synonyms)}

    return {
        "features": list(map(term, features)),
        "concepts": [term(concept) | {"members": list(concept.members)} for concept in concepts],
    }


def variants(shown: Json, seed: int) -> list[Variant]:
    return [()]


def present(shown: Json, variant: Variant) -> Json:
    return shown


def check(material: Material, variant: Variant, answer: Json) -> Json:
    return {"text": checked_text(Text.model_validate(answer).text, MAX_LENGTH)}


def concepts_in(material: Material) -> dict[str, list[str]]:
    return {concept["id"]: concept["members"] for concept in material.private["concepts"]}


def truth_in(material: Material) -> Understanding:
    return Understanding.of_weights(material.private["weights"], material.private["order"])


def interpret(material: Material, code: Code) -> Understanding:
    return code.understanding(concepts_in(material), material.private["order"])


def score(material: Material, answers: Sequence[Json]) -> dict[str, float]:
    """FR is the mean over the answer's `codes`, and missing without any. Its `suggested` code gives only `fr_auto`."""
    truth, scores = truth_in(material), {}
    if coded := [interpret(material, Code.model_validate(code)) for code in answers[0].get("codes", ())]:
        scores["fr"] = fmean(reading.overlap(truth) for reading in coded)
        scores["fr_signed"] = fmean(reading.overlap(truth, signed=True) for reading in coded)
    if suggested := answers[0].get("suggested"):
        scores["fr_auto"] = interpret(material, Code.model_validate(suggested)).overlap(truth)
    return scores
