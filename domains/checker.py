"""Plays a domain to find what would spoil a study: chance, hidden state, bad numbers, or sheer size."""

import hashlib
import json
import os
import subprocess
import sys
from collections.abc import Hashable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from domains.adapter import GymDomain
from domains.contract import Counts, Domain
from domains.declarations import declaration_problems
from domains.footage import describe_world, still
from domains.material import PreparationError
from domains.planning.graph import explore
from domains.registry import DOMAINS, SHIPPED, describe_error, from_file
from domains.scene import AGENT
from domains.trajectory import at_random, check_vectors

SCENARIOS = (0, 1, 2, 3, 1234567, 2**32 - 1)
SURVEYED = 30
"""The most scenarios that are searched for a feature that has not occurred yet."""
DRAWN_STEPS = 40

CHANCE = (
    "Draw chance from the scenario's seed, as in `random.Random(scenario)`, and keep all that changes in the state."
)


class Fault(Exception):
    """The message is for the domain's author."""


class Move(NamedTuple):
    before: Any
    action: int
    after: Any
    features: Counts
    done: bool


def check_domain(domain: Domain[Any]) -> list[str]:
    """What is wrong with the domain, each with its fix. An empty list means that a study can use it."""
    filename = getattr(sys.modules.get(type(domain).__module__), "__file__", None)
    try:
        if problems := declaration_problems(domain) or list(filter(None, [domain.missing()])):
            return problems
        moves = list(_play(domain))
        if not domain.finite:
            _check_policy(domain, moves)
        _check_purity(domain, moves)
        _check_scenes(domain, moves)
        if domain.finite:
            _check_graphs(domain, moves)
        _check_another_process(domain, moves)
    except (Fault, PreparationError) as fault:
        return [str(fault)]
    except Exception as error:
        return [f"It raised an error. {describe_error(error, filename)}"]
    return []


def _play(domain: Domain[Any]) -> Iterator[Move]:
    for scenario in SCENARIOS:
        state, choose = _hashable(domain.start(scenario)), at_random(domain, np.random.default_rng(scenario))
        if domain.start(scenario) != state:
            raise Fault(f"It is not repeatable: `start({scenario})` gave two different states. {CHANCE}")
        for index in range(domain.horizon):
            legal = list(domain.legal_actions(state))
            if not legal or not set(legal) <= set(range(len(domain.actions))):
                raise Fault(f"`legal_actions` gave {legal}. Until `done`, it must give indices into `actions`.")
            action = choose(index, state)
            result: Any = domain.step(state, action)
            if not (isinstance(result, tuple) and len(result) == 3 and isinstance(result[1], tuple)):
                raise Fault("`step` must return (state, features, done), with features from `self.count(…)`.")
            check_vectors(domain, [result[1]])
            yield (move := Move(state, action, _hashable(result[0]), *result[1:]))
            if move.done:
                break
            state = move.after


def _hashable(state: Hashable) -> Hashable:
    try:
        hash(state)
    except TypeError as error:
        raise Fault(f"A state cannot be hashed ({error}). Build it from tuples, numbers and frozensets.") from error
    return state


def _check_purity(domain: Domain[Any], moves: list[Move]) -> None:
    """Out of order, so that anything remembered outside the state shows."""
    for index in np.random.default_rng(0).permutation(len(moves)):
        before, action, after, *outcome = moves[index]
        again, *new_outcome = domain.step(before, action)
        same_view = np.array_equal(domain.observe(again), domain.observe(after)) if not domain.finite else True
        if again != after or new_outcome != outcome or not same_view:
            name = domain.actions[action].id
            restores = isinstance(domain, GymDomain) and domain.restores
            fix = "`snapshot` misses something, such as the environment's chance. Add it, or remove `snapshot`."
            raise Fault(
                f"It is not repeatable: “{name}” from one state gave two results. {fix if restores else CHANCE}"
            )


def _check_scenes(domain: Domain[Any], moves: list[Move]) -> None:
    stills = [still(domain, scenario) for scenario in SCENARIOS]
    sprites = [sprite for move in moves[:DRAWN_STEPS] for sprite in domain.sprites(move.after)]
    if sprites != [sprite for move in moves[:DRAWN_STEPS] for sprite in domain.sprites(move.after)]:
        raise Fault(f"It is not repeatable: `sprites` drew one state in two ways. {CHANCE}")
    try:
        json.dumps([describe_world(domain), stills, sprites], allow_nan=False)
    except (TypeError, ValueError) as error:
        raise Fault(f"A scene cannot be sent to the browser. Use plain, finite numbers and text. {error}.") from error
    for icon, *_ in (*sprites, *(row for scene in stills for row in scene["backdrop"] + scene["sprites"])):
        if icon and icon not in domain.icons and not icon.startswith("data:image/png;"):
            raise Fault(f"A sprite shows “{icon}”, which is not in `icons`.")
    for scene in stills:
        places = [(x, y) for _, x, y, id, *_ in scene["sprites"] if id == AGENT]
        if not places and not (isinstance(domain, GymDomain) and domain.draws_pictures):
            raise Fault("No sprite has the id `AGENT`, so no route could be drawn. Give it to the agent's sprite.")
        if not all(0 <= x <= scene["width"] and 0 <= y <= scene["height"] for x, y in places):
            raise Fault("The agent starts outside the picture. Check its sprite's place, or `locate`.")
    if all(scene == stills[0] for scene in stills):
        raise Fault("Every scenario looks the same, so a shown route could be copied. Make `start` use its seed.")


def _check_graphs(domain: Domain[Any], moves: list[Move]) -> None:
    occurs = np.any([move.features for move in moves], axis=0)
    for scenario in range(SURVEYED):
        occurs |= explore(domain, domain.start(scenario), domain.horizon).vectors.any(axis=0)
        if occurs.all():
            return
    absent = ", ".join(f"“{feature.id}”" for feature, seen in zip(domain.features, occurs, strict=True) if not seen)
    raise Fault(f"{absent} cannot occur in any of {SURVEYED} scenarios. Even a distractor must really occur.")


def _check_policy(domain: Domain[Any], moves: list[Move]) -> None:
    try:
        views = [domain.observe(move.after) for move in moves]
    except (TypeError, ValueError) as error:
        if type(domain).observe is not Domain.observe:
            raise
        raise Fault("Search needs the state as numbers. Write `observe`, giving a flat array of them.") from error
    if {view.shape for view in views} != {(views[0].size,)} or not np.isfinite(views).all():
        raise Fault("`observe` must give a flat array of finite numbers, always of one length.")
    parameters = np.random.default_rng(0).normal(size=domain.policy_size).tolist()
    if any(domain.choose(move.before, parameters) not in domain.legal_actions(move.before) for move in moves):
        raise Fault("`choose` picked an action that is not legal.")


def _check_another_process(domain: Domain[Any], moves: list[Move]) -> None:
    """A study is planned in one process and played in others, where `hash` and the order of a set differ."""
    module = sys.modules.get(type(domain).__module__)
    if module and hasattr(module, "__source__"):
        locator = ["file", str(module.__file__)]
    elif domain.id not in SHIPPED and DOMAINS.get(domain.id) is domain:
        locator = ["id", domain.id]
    else:
        return
    program = "import sys, domains.checker as checker; checker.print_transcript(*sys.argv[1:])"
    env = os.environ | {"PYTHONHASHSEED": "random", "PYTHONPATH": os.pathsep.join(sys.path)}
    other = subprocess.run([sys.executable, "-c", program, *locator], env=env, capture_output=True, text=True)
    if other.returncode:
        raise Fault(f"It fails in a new process: {other.stderr.strip().rpartition(os.linesep)[2]}")
    if _transcript(domain, moves) not in other.stdout:
        raise Fault(
            "It is not repeatable: another process played it differently. Don't rely on `hash`, on the order of a "
            "set, or on chance drawn when the file is loaded."
        )


def print_transcript(kind: str, name: str) -> None:
    domain = from_file(Path(name)) if kind == "file" else DOMAINS[name]
    print(_transcript(domain, list(_play(domain))))


def _transcript(domain: Domain[Any], moves: list[Move]) -> str:
    seen = [(move.action, move.features, move.done) for move in moves], [still(domain, each) for each in SCENARIOS]
    return hashlib.sha256(repr(seen).encode()).hexdigest()
