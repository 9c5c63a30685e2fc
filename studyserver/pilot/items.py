"""How simulated participants fill in questionnaires: they pass every check, and answer the rest at random."""

import math
import random
from typing import Any

from assessments.questionnaire import origin_of, steps_between
from domains.material import Json

SPAN = 100
"""The most steps that a number strays from the possible answer nearest to 0."""


def simulated_value(item: Json, rng: random.Random) -> Any:
    accepted = item["check"] or {}
    if item["type"] == "text":
        return "Simulated answer."
    if "options" in item:
        options = accepted.get("options") or [rng.randint(1, len(item["options"]))]
        return options if item["multiple"] else rng.choice(options)
    low, high = max(item["min"], accepted.get("min", -math.inf)), min(item["max"], accepted.get("max", math.inf))
    if not (step := item["step"]):
        nearest = min(max(0, low), high)
        return rng.uniform(max(low, nearest - SPAN), min(high, nearest + SPAN))
    first, last = steps_between(item, low, high)
    nearest = min(max(0, first), last)
    steps = rng.randint(max(first, nearest - SPAN), min(last, nearest + SPAN))
    return min(max(origin_of(item) + steps * step, low), high)
