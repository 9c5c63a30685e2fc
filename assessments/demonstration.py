"""BD: the participant steers the agent, and the server replays and scores the moves."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

import numpy as np
from pydantic import Field

from assessments.metrics import best_demonstration, raw_demonstration
from assessments.screen import Answer, InvalidAnswer, Variant
from domains.footage import playable
from domains.material import Json, Material, PreparationError
from domains.material import Options as BaseOptions
from domains.planning import Planner, planner_for
from domains.registry import get_domain
from domains.seeding import shuffled
from domains.task import Purpose, Task
from domains.trajectory import IllegalPlay, play_randomly, replay

SCORE = "bd"
DRAWS_PER_SCENARIO = 100
FLOOR_PLAYS = 1000


class Options(BaseOptions):
    scenarios: int = Field(3, ge=1, le=10)
    """How many maps the participant plays."""
    min_best_over_penalty: float = Field(3, ge=0)
    """How many times the largest one-step penalty the best return must be."""
    max_common_sense: float = Field(0.5, ge=0, le=1)
    """The most that planning on the domain's common-sense weights may score."""
    max_signs: float = Field(0.8, ge=0, le=1)
    """The most that planning on the weights' signs alone may score."""


class Moves(Answer):
    actions: list[int]


def failed_rule(task: Task, planner: Planner, options: Options) -> str | None:
    """Why this scenario would be a poor test, with the remedy."""
    weights = task.vector
    best = planner.best(weights).value(weights)
    if best <= 0:
        return "had no route with a positive return. Weigh some feature further above 0"
    if np.isclose(best, weights @ planner.random_counts()):
        return "gave every route the same return. Weigh more features"
    if best < options.min_best_over_penalty * planner.largest_penalty(weights):
        return "had a best return too small for one step's penalty. Lower `min_best_over_penalty` under `demonstration`"
    guesses = (
        (task.domain.vector(task.domain.common_sense), options.max_common_sense, "common sense", "common_sense"),
        (np.sign(weights), options.max_signs, "signs alone", "signs"),
    )
    for guess, limit, name, option in guesses if planner.exact else ():
        if best_demonstration(planner.best(guess).value(weights), best) > limit:
            return f"could be played well on {name}. Raise `max_{option}` under `demonstration`"
    return None


def prepare(task: Task, options: Options) -> Material:
    scenarios, failures = [], Counter[str]()
    for index in range(DRAWS_PER_SCENARIO * options.scenarios):
        planner = planner_for(task.domain, task.scenario(Purpose.DEMONSTRATION, index))
        if rule := failed_rule(task, planner, options):
            failures[rule] += 1
            continue
        scenarios.append(_benchmarks(task, planner))
        if len(scenarios) == options.scenarios:
            return Material(
                {"scenarios": [playable(task.domain, scenario["seed"]) for scenario in scenarios]},
                {
                    "domain": task.domain.id,
                    "weights": task.vector.tolist(),
                    "scenarios": scenarios,
                    "exact": planner.exact,
                    "floor": fmean(scenario["floor"] for scenario in scenarios),
                },
            )
    reasons = " ".join(f"{count} {rule}." for rule, count in failures.most_common())
    raise PreparationError(
        f"Only {len(scenarios)} of the {options.scenarios} test scenarios were found. Of the rest, {reasons}"
    )


def _benchmarks(task: Task, planner: Planner) -> Json:
    best = planner.best(task.vector)
    best_return, rng = best.value(task.vector), task.rng("floor", best.scenario)
    guesses = (play_randomly(task.domain, best.scenario, rng).value(task.vector) for _ in range(FLOOR_PLAYS))
    return {
        "seed": best.scenario,
        "best_actions": list(best.actions),
        "best_return": best_return,
        "random_return": float(task.vector @ planner.random_counts()),
        "floor": fmean(best_demonstration(guess, best_return) for guess in guesses),
    }


def variants(shown: Json, seed: int) -> list[Variant]:
    return [(index,) for index in shuffled(len(shown["scenarios"]), seed)]


def present(shown: Json, variant: Variant) -> Json:
    return {"scene": shown["scenarios"][variant[0]]}


def check(material: Material, variant: Variant, answer: Json) -> Json:
    actions = Moves.model_validate(answer).actions
    try:
        replay(get_domain(material.private["domain"]), material.private["scenarios"][variant[0]]["seed"], actions)
    except IllegalPlay as illegal:
        raise InvalidAnswer(str(illegal)) from illegal
    return {"scenario": variant[0], "actions": actions}


def human_return(material: Material, answer: Json) -> float:
    private = material.private
    seed = private["scenarios"][answer["scenario"]]["seed"]
    return replay(get_domain(private["domain"]), seed, answer["actions"])[0].value(np.array(private["weights"]))


def score(material: Material, answers: Sequence[Json]) -> dict[str, float]:
    clipped, raw, above_chance = [], [], []
    for answer in answers:
        scenario, human = material.private["scenarios"][answer["scenario"]], human_return(material, answer)
        best, chance = scenario["best_return"], scenario["random_return"]
        clipped.append(best_demonstration(human, best))
        raw.append(raw_demonstration(human, best))
        above_chance.append((human - chance) / (best - chance))
    return {"bd": fmean(clipped), "bd_raw": fmean(raw), "bd_chance": fmean(above_chance)}
