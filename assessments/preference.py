"""PE: the participant picks the better of two trajectories."""

from collections.abc import Sequence
from statistics import fmean

from pydantic import Field

from assessments import pairs
from assessments.screen import Answer, Variant
from domains.footage import clip
from domains.material import Json, Material
from domains.seeding import derive_seed, shuffled
from domains.task import Task

SCORE = "pe"

Options = pairs.Options


class Choice(Answer):
    side: int = Field(ge=0, le=1)


def prepare(task: Task, options: Options) -> Material:
    shown, private = [], []
    for pair in pairs.choose_pairs(task, options):
        # Stored in an order that owes nothing to the reward, so that knowing the shuffle reveals nothing.
        routes = sorted(pair, key=lambda route: route.actions)
        shown.append([clip(task.domain, route.scenario, route.actions) for route in routes])
        private.append(
            {
                "scenario": routes[0].scenario,
                "counts": [list(route.counts) for route in routes],
                "better": routes.index(pair[0]),
            }
        )
    return Material({"pairs": shown}, {"pairs": private, "floor": 0.5})


def variants(shown: Json, seed: int) -> list[Variant]:
    """The pair, and which of its routes comes first."""
    return [(pair, derive_seed(seed, "side", pair) % 2) for pair in shuffled(len(shown["pairs"]), seed)]


def present(shown: Json, variant: Variant) -> Json:
    pair, first = variant
    return {"routes": [shown["pairs"][pair][first], shown["pairs"][pair][1 - first]]}


def check(material: Material, variant: Variant, answer: Json) -> Json:
    pair, first = variant
    side = Choice.model_validate(answer).side
    return {"pair": pair, "route": first ^ side, "side": side}


def score(material: Material, answers: Sequence[Json]) -> dict[str, float]:
    truth = material.private["pairs"]
    return {"pe": fmean(answer["route"] == truth[answer["pair"]]["better"] for answer in answers)}
