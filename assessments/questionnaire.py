"""A page of choice, Likert, slider, number and text items, some of which may be checks."""

import math
import operator
from collections.abc import Iterator
from statistics import fmean
from typing import Any, NamedTuple

from assessments.screen import Answer, InvalidAnswer, checked_text
from domains.material import Json

MAX_TEXT = 2000
LARGEST_NUMBER = 10**12
PRIVATE = ("id", "check", "scored")
"""An id such as `attention` would give a check away, so items go to the browser by their place."""


class Values(Answer):
    values: list[int | float | str | list[int] | None]
    """One for each item. Options count from 1."""


class Response(NamedTuple):
    item: str
    value: Any
    words: str
    """Those of the chosen options, or the text that was typed."""
    passed: bool | None
    """None unless the item is a check."""


def present(item: Json) -> Json:
    return {name: value for name, value in item.items() if name not in PRIVATE}


def check(questionnaire: Json, answer: Json) -> Json:
    """`failed` lists the checks that were not passed, by their role: `correct`, `expected` or `eligible`."""
    items, values = questionnaire["items"], Values.model_validate(answer).values
    if len(values) != len(items):
        raise InvalidAnswer(f"This page has {len(items)} questions, and {len(values)} were answered.")
    stored: Json = {"questionnaire": questionnaire["id"], "items": {}}
    for number, (item, given) in enumerate(zip(items, values, strict=True), 1):
        if given is None and not item["optional"]:
            raise InvalidAnswer(f"Question {number} needs an answer.")
        stored["items"][item["id"]] = value = None if given is None else _checked(item, given, number)
        if item["check"] and not passes(item["check"], value):
            stored.setdefault("failed", {}).setdefault(item["check"]["role"], []).append(item["id"])
    return stored


def passes(accepted: Json, value: Any) -> bool:
    if "options" not in accepted:
        return bool(accepted["min"] <= value <= accepted["max"])
    if not isinstance(value, list):
        return value in accepted["options"]
    # Ticking every box must not pass a test, but one fitting answer makes a person eligible.
    return bool({*value} & {*accepted["options"]}) if accepted["role"] == "eligible" else value == accepted["options"]


def scale_score(questionnaire: Json, answer: Json) -> dict[str, float]:
    """The mean of a built-in scale's own items, under the name of its column."""
    values = [answer["items"][item["id"]] for item in questionnaire["items"] if item["scored"]]
    return {questionnaire["column"]: fmean(values)} if questionnaire["column"] else {}


def responses(questionnaire: Json, answer: Json) -> Iterator[Response]:
    """A stored answer, item by item."""
    for item in questionnaire["items"]:
        value = answer["items"][item["id"]]
        yield Response(item["id"], value, _words_of(item, value), item["check"] and passes(item["check"], value))


def _words_of(item: Json, value: Any) -> str:
    if value is None or item["type"] in ("slider", "number"):
        return ""
    if item["type"] == "text":
        return str(value)
    return "; ".join(item["options"][number - 1] for number in (value if isinstance(value, list) else [value]))


def origin_of(item: Json) -> float:
    """Where an item's steps are counted from."""
    return float(item["min"]) if item["type"] == "slider" else 0


def steps_between(item: Json, low: float, high: float) -> tuple[int, int]:
    """The first and the last of the item's steps in that range."""
    first, last = (round((end - origin_of(item)) / item["step"], 6) for end in (low, high))
    return math.ceil(first), math.floor(last)


def has_answer_between(item: Json, low: float, high: float) -> bool:
    low, high = max(low, item["min"]), min(high, item["max"])
    return low <= high and (not item["step"] or operator.le(*steps_between(item, low, high)))


def _checked(item: Json, value: Any, number: int) -> Any:
    if item["type"] == "text":
        if isinstance(value, str):
            return checked_text(value, item["max_length"])
    elif item["type"] in ("slider", "number"):
        if isinstance(value, int | float) and has_answer_between(item, value, value):
            return int(value) if value == int(value) else value
    elif item["multiple"] == isinstance(value, list):
        chosen = value if item["multiple"] else [value]
        if chosen and all(isinstance(each, int) and 1 <= each <= len(item["options"]) for each in chosen):
            return sorted(set(chosen)) if item["multiple"] else value
    raise InvalidAnswer(f"That is not a possible answer to question {number}.")
