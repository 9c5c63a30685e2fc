"""Scenes as JSON for the browser's player. Nothing here carries a feature, a reward or a seed."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from domains.contract import Domain
from domains.material import Json
from domains.planning.graph import explore
from domains.scene import Sprite
from domains.trajectory import replay


def describe_world(domain: Domain[Any]) -> Json:
    """What every condition is told about the world."""
    return {
        "agent": domain.agent,
        "rules": list(domain.rules),
        "refusal": domain.refusal,
        "horizon": domain.horizon,
        "actions": [asdict(action) for action in domain.actions],
        "icons": {name: [list(shape) for shape in icon] for name, icon in domain.icons.items()},
        "legend": [{"icon": icon, "label": label} for icon, label in domain.legend.items()],
    }


def still(domain: Domain[Any], scenario: int) -> Json:
    """A clip of the start alone."""
    return {**_footage(domain, [domain.start(scenario)]), "actions": [], "offset": 0}


def clip(domain: Domain[Any], scenario: int, actions: Sequence[int], first: int = 0, last: int | None = None) -> Json:
    """Frames `first` to `last` of a whole episode, where frame n follows n actions."""
    states = replay(domain, scenario, actions)[1]
    last = len(actions) if last is None else last
    return {**_footage(domain, states[first : last + 1]), "actions": list(actions[first:last]), "offset": first}


def playable(domain: Domain[Any], scenario: int) -> Json:
    """Every reachable state, so that the browser draws a key press at once. `next[action][state]` follows it."""
    graph = explore(domain, scenario)
    return {**_footage(domain, graph.states), "next": graph.successor.T.tolist()}


def _footage(domain: Domain[Any], states: Sequence[Any]) -> Json:
    """`frames[n]` picks state n's row of `looks`, which lists rows of `sprites`: most states look alike."""
    sprites: dict[Sprite, int] = {}
    looks: dict[tuple[int, ...], int] = {}
    frames = []
    for state in states:
        look = tuple(sprites.setdefault(sprite, len(sprites)) for sprite in domain.sprites(state))
        frames.append(looks.setdefault(look, len(looks)))
    backdrop = domain.backdrop(states[0])
    return {
        "width": backdrop.width,
        "height": backdrop.height,
        "backdrop": _rows(backdrop.sprites),
        "sprites": _rows(sprites),
        "looks": _rows(looks),
        "frames": frames,
    }


def _rows(rows: Iterable[tuple[Any, ...]]) -> list[list[Any]]:
    return [list(row) for row in rows]
