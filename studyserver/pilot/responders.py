"""How simulated participants answer. They test a study's plumbing and range; they do not predict people."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import cache

import numpy as np

from assessments.coding import Code
from domains import Task, get_domain
from domains.material import Json
from domains.trajectory import play_randomly
from studyserver.studies.design import Design

VIEWING_MS = 30_000
REACTION_MS = 500


class Responder(ABC):
    """Answers one task for one simulated participant, from the steps that the API sends."""

    def __init__(self, design: Design, task: str, rng: random.Random) -> None:
        self.design, self.task, self.rng = design, task, rng
        self.domain = get_domain(design.tasks[task]["source"])
        self.weights = self.believe()

    @abstractmethod
    def believe(self) -> Mapping[str, int]:
        """The weights that it writes about and selects."""

    @abstractmethod
    def prefer(self, routes: list[Json]) -> int: ...

    @abstractmethod
    def demonstrate(self, scenario: Json) -> list[int]:
        """`scenario` is the private half of the map on the screen."""

    @abstractmethod
    def steadies(self, dangerous: bool) -> bool:
        """Whether it responds to one of the rover's rocks."""

    def answer(self, step: Json) -> Json:
        match step["kind"]:
            case "practice":
                return {"actions": self.wander(self._recognise(step))}
            case "rover_practice" | "explanation":
                return self.view(step["content"])
            case "free_response":
                return {"text": self.describe()}
            case "feature_selection":
                return {"weights": dict(self.weights)}
            case "preference":
                return {"side": self.prefer(step["content"]["routes"])}
            case "demonstration":
                return {"actions": self.demonstrate(self._recognise(step))}
        return {}

    def _recognise(self, step: Json) -> Json:
        material = self.design.material(self.task, step["kind"])
        return dict(material.private["scenarios"][material.shown["scenarios"].index(step["content"]["scene"])])

    def wander(self, scenario: Json) -> list[int]:
        rng = np.random.default_rng(self.rng.getrandbits(64))
        return list(play_randomly(self.domain, scenario["seed"], rng).actions)

    def view(self, terms: Json) -> Json:
        viewed = min(max(VIEWING_MS, terms["min_ms"]), terms["max_ms"])
        rocks = terms["rover"]["rocks"] if terms["rover"] else ()
        presses = [at + REACTION_MS for at, dangerous in rocks if self.steadies(dangerous)]
        return {"viewed_ms": viewed, "presses": [press for press in presses if press <= viewed]}

    def describe(self) -> str:
        labels = {feature.id: feature.label.lower() for feature in self.domain.features}
        ranked = sorted(self.weights.items(), key=lambda item: -abs(item[1]))
        views = [f"it {'seeks' if weight > 0 else 'avoids'} {labels[name]}" for name, weight in ranked]
        return f"Simulated answer. Most important first: {'; '.join(views) or 'nothing matters to it'}."

    def code(self) -> Code:
        """Its own reading of what `describe` says."""
        weights = self.weights
        return Code(
            stances={name: "seeks" if weight > 0 else "avoids" for name, weight in weights.items()},
            more_important=[(a, b) for a in weights for b in weights if abs(weights[a]) > abs(weights[b])],
        )


class Guesser(Responder):
    """Picks each feature with probability one half, and weights, routes and moves uniformly."""

    def believe(self) -> Mapping[str, int]:
        picked = [feature.id for feature in self.domain.features if self.rng.random() < 0.5]
        return {name: self.rng.choice((-1, 1)) * self.rng.randint(1, 10) for name in picked}

    def prefer(self, routes: list[Json]) -> int:
        return self.rng.randrange(2)

    def demonstrate(self, scenario: Json) -> list[int]:
        return self.wander(scenario)

    def steadies(self, dangerous: bool) -> bool:
        return self.rng.random() < 0.5


class Oracle(Responder):
    """Knows the true weights, and acts perfectly on what it believes.

    It recognises a question by what is on the screen, so a fault in shuffling would cost it points.
    """

    def believe(self) -> Mapping[str, int]:
        return dict(self.design.tasks[self.task]["weights"])

    def prefer(self, routes: list[Json]) -> int:
        material = self.design.material(self.task, "preference")
        index = next(i for i, pair in enumerate(material.shown["pairs"]) if pair in (routes, routes[::-1]))
        shown, counts = material.shown["pairs"][index], material.private["pairs"][index]["counts"]
        first, second = (self.domain.vector(self.weights) @ counts[shown.index(route)] for route in routes)
        return self.rng.randrange(2) if first == second else int(second > first)

    def demonstrate(self, scenario: Json) -> list[int]:
        if self.weights == self.design.tasks[self.task]["weights"]:
            return list(scenario["best_actions"])
        return list(_best_actions(self.design, self.task, scenario["seed"], tuple(self.weights.items())))

    def steadies(self, dangerous: bool) -> bool:
        return dangerous


@cache
def _best_actions(design: Design, task: str, scenario: int, weights: tuple[tuple[str, int], ...]) -> tuple[int, ...]:
    spec = design.tasks[task]
    searched = design.material(task, "search").private["policies"] if spec["searched"] else ()
    believed = Task(get_domain(spec["source"]), dict(weights), searched=searched)
    return believed.planner(scenario).best(believed.vector).actions


ResponderFactory = Callable[[Design, str, random.Random], Responder]
RESPONDERS: dict[str, ResponderFactory] = {"oracle": Oracle, "random": Guesser}
