"""What is wrong with the things that a domain declares, found without running it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from domains.adapter import GymDomain
from domains.contract import Action, Concept, Domain, Feature
from domains.scene import Shape

MIN_DISTRACTORS = 3
MAX_WEIGHT = 10
MAX_HORIZON = 500
MAX_ACTIONS = 12
MAX_FEATURES = 30
NAMED_KEYS = ("ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Home", "End", "PageUp", "PageDown", "Delete")
"""Tab, Enter and Backspace are needed to work the page."""

REQUIRED = {
    "id": 'id = "my-world"',
    "horizon": "horizon = 20",
    "actions": 'actions = (Action("up", "Up", ("ArrowUp",), "↑"), …)',
    "features": 'features = (Feature("mud", "Stepping on mud"), …)',
    "rules": 'rules = ("The robot moves one square at a time.",)',
    "common_sense": 'common_sense = {"mud": -3}',
}


def declaration_problems(domain: Domain[Any]) -> list[str]:
    """Each stage relies on the ones before it."""
    return list(_absent(domain)) or list(_misshapen(domain)) or [*_out_of_range(domain), *_dangling(domain)]


def weight_problem(weights: Mapping[str, int], features: int) -> tuple[str, str] | None:
    """Why these could not be a study's weights, and the feature to blame if there is one."""
    seen: dict[int, str] = {}
    for name, weight in weights.items():
        if weight not in range(-MAX_WEIGHT, MAX_WEIGHT + 1):
            return f"“{name}” weighs {weight}. Use a whole number from −{MAX_WEIGHT} to {MAX_WEIGHT}.", name
        if weight and seen.setdefault(weight, name) != name:
            return f"“{seen[weight]}” also weighs {weight}, so the two have no order. Change one of them.", name
    if not 1 <= len(seen) <= features - MIN_DISTRACTORS:
        return (
            f"{len(seen)} features have a weight. Weigh 1 to {features - MIN_DISTRACTORS}, "
            f"so that at least {MIN_DISTRACTORS} are left as distractors."
        ), ""
    return None


def _absent(domain: Domain[Any]) -> Iterator[str]:
    required = REQUIRED | ({"environment": 'environment = "Taxi-v4"'} if isinstance(domain, GymDomain) else {})
    return (
        f"`{name}` is missing. Add it, as in: {line}" for name, line in required.items() if not hasattr(domain, name)
    )


def _is_list_of(values: object, kind: type) -> bool:
    return isinstance(values, tuple | list) and all(isinstance(value, kind) for value in values)


def _misshapen(domain: Domain[Any]) -> Iterator[str]:
    def lists() -> Iterator[tuple[str, object, type]]:
        for name, kind in (("actions", Action), ("features", Feature), ("concepts", Concept), ("rules", str)):
            yield f"`{name}`", getattr(domain, name), kind
        yield from ((f"The keys of “{action.id}”", action.keys, str) for action in domain.actions)
        yield from ((f"The icons of “{item.id}”", item.icons, str) for item in _items(domain))
        yield from ((f"The synonyms of “{item.id}”", item.synonyms, str) for item in _items(domain))
        yield from ((f"The members of “{concept.id}”", concept.members, str) for concept in domain.concepts)
        yield from ((f"The icon “{name}”", shapes, Shape) for name, shapes in domain.icons.items())

    for subject, values, kind in lists():
        if not _is_list_of(values, kind):
            yield f"{subject} must be a tuple of `{kind.__name__}`. A tuple of one needs its comma: (x,)."
            return


def _out_of_range(domain: Domain[Any]) -> Iterator[str]:
    if not re.fullmatch("[a-z0-9][a-z0-9_-]{0,49}", str(domain.id)):
        yield f"The id “{domain.id}” is not allowed. Use up to 50 small letters, digits, “-” and “_”."
    for subject, size, least, most in (
        ("`horizon`", domain.horizon, 1, MAX_HORIZON),
        ("The number of actions", len(domain.actions), 2, MAX_ACTIONS),
        ("The number of features", len(domain.features), MIN_DISTRACTORS + 1, MAX_FEATURES),
    ):
        if not isinstance(size, int) or not least <= size <= most:
            yield f"{subject} is {size}. It must be a whole number from {least} to {most}."
    for item in _items(domain):
        if not re.fullmatch("[a-z0-9_]+", item.id):
            yield f"A study file could not name “{item.id}”. Use small letters, digits and “_”."
        if not all(any(map(str.isalnum, synonym)) for synonym in item.synonyms):
            yield f"A synonym of “{item.id}” has no word in it. Remove it."
    keys = [key.lower() for action in domain.actions for key in action.keys]
    for key in keys:
        if len(key) != 1 and key not in map(str.lower, NAMED_KEYS):
            yield f'The key “{key}” cannot be used. Use one character (" " is Space), or {", ".join(NAMED_KEYS)}.'
    yield from (f"The key “{key}” belongs to two actions." for key in _repeated(keys))
    yield from (f"Two features or concepts have the id “{id}”." for id in _repeated(item.id for item in _items(domain)))
    if isinstance(domain, GymDomain) and domain.finite and not domain.restores:
        yield "With `finite = True`, equal states must be recognised. Write `snapshot` and `restore`."


def _dangling(domain: Domain[Any]) -> Iterator[str]:
    features = [feature.id for feature in domain.features]
    naming: dict[str, Iterable[str]] = {"`common_sense`": domain.common_sense}
    naming |= {f"The reward “{name}”": weights for name, weights in domain.rewards.items()}
    naming |= {f"The concept “{concept.id}”": concept.members for concept in domain.concepts}
    for subject, names in naming.items():
        yield from (f"{subject} names “{name}”, which is not in `features`." for name in names if name not in features)
    for name, weights in domain.rewards.items():
        if problem := weight_problem(weights, len(features)):
            yield f"In the reward “{name}”: {problem[0]}"
    for icon in dict.fromkeys([*domain.legend, *(icon for item in _items(domain) for icon in item.icons)]):
        if icon not in domain.icons:
            yield f"The icon “{icon}” is used, and is not in `icons`."


def _items(domain: Domain[Any]) -> list[Feature | Concept]:
    return [*domain.features, *domain.concepts]


def _repeated(names: Iterable[str]) -> list[str]:
    return [name for name, times in Counter(names).items() if times > 1]
