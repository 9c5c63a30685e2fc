"""The materials that a study needs, and the job that makes each one."""

import hashlib
import json
from collections.abc import Iterator
from typing import NamedTuple

from assessments import ASSESSMENTS
from domains import Task, get_domain
from domains.footage import describe_world, playable, still
from domains.material import Json, Material
from domains.task import Purpose
from explanations import TECHNIQUES
from explanations.policy import Policy, plan_policy
from studyserver.studies.models import StoredMaterial

REVISION = 1
"""Raise this when the same recipe would make a different material. Loaded versions keep what they have."""


def fingerprint(data: Json) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


class Need(NamedTuple):
    part: str
    label: str
    recipe: Json


def explanation_part(condition: str) -> str:
    return f"explanation/{condition}"


def needs(spec: Json, task: Json) -> Iterator[Need]:
    """A task's materials, the slow ones first. An explanation's recipe names the policy that it waits for."""
    base = {"revision": REVISION, "task": {name: task[name] for name in ("domain", "weights", "seed")}}
    policy = base | {"kind": "policy"}
    yield Need("policy", "Policy", policy)
    for name in reversed(ASSESSMENTS):
        label = f"Questions: {name.replace('_', ' ')}"
        yield Need(name, label, base | {"kind": name, "options": spec["assessments"][name]})
    for condition in spec["conditions"]:
        recipe = {"kind": condition["technique"], "options": condition["options"], "policy": fingerprint(policy)}
        yield Need(explanation_part(condition["name"]), f"Explanation: {condition['technique']}", base | recipe)
    yield Need("introduction", "Introduction", base | {"kind": "introduction"})
    yield Need("practice", "Practice", base | {"kind": "practice"})


def store_material(recipe: Json) -> None:
    """The job. If two workers race, the first result stands."""
    if recipe["revision"] != REVISION:
        raise RuntimeError("This study was loaded by another release of Rewardlab. Load its file again.")
    material = _make(recipe)
    row = StoredMaterial(key=fingerprint(recipe), shown=material.shown, private=material.private)
    StoredMaterial.objects.bulk_create([row], ignore_conflicts=True)


def _make(recipe: Json) -> Material:
    kind, domain = recipe["kind"], get_domain(recipe["task"]["domain"])
    task = Task(domain, recipe["task"]["weights"], recipe["task"]["seed"])
    practice = task.scenario(Purpose.PRACTICE, 0)
    if kind == "introduction":
        return Material({"world": describe_world(domain), "scene": still(domain, practice)})
    if kind == "practice":
        private = {"domain": domain.id, "scenarios": [{"seed": practice}]}
        return Material({"scenarios": [playable(domain, practice)]}, private)
    if kind == "policy":
        return Material(private=plan_policy(task).model_dump(mode="json"))
    if kind in ASSESSMENTS:
        return ASSESSMENTS[kind].prepare(task, ASSESSMENTS[kind].Options(**recipe["options"]))
    policy = Policy.model_validate(StoredMaterial.objects.get(key=recipe["policy"]).private)
    return TECHNIQUES[kind].explain(task, policy, TECHNIQUES[kind].Options(**recipe["options"]))
