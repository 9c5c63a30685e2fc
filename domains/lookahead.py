"""What lies ahead of a route in progress. Recent states are kept, so each request costs only its new moves."""

import copy
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from domains.contract import Domain
from domains.footage import ahead
from domains.material import Json
from domains.trajectory import IllegalPlay


def look_ahead(domain: Domain[Any], scenario: int, actions: Sequence[int], depth: int, trail: bool) -> Json:
    """With `trail`, the frames of the route so far come too, for a page that was reloaded."""
    domain, route = domain if domain.finite else _remembering(domain), tuple(actions)
    *before, (state, over) = (_after(domain, scenario, route[:moves]) for moves in range(len(route) + 1))
    earlier = [each for each, _ in before] if trail else []
    return ahead(domain, state, 0 if over else domain.horizon - len(route), depth, earlier)


@cache
def _remembering(domain: Domain[Any]) -> Domain[Any]:
    """Where states never merge, each tree repeats the inner part of the one before it."""
    twin = copy.copy(domain)
    vars(twin).update(step=lru_cache(maxsize=4096)(domain.step), sprites=lru_cache(maxsize=4096)(domain.sprites))
    return twin


@lru_cache(maxsize=20_000)
def _after(domain: Domain[Any], scenario: int, actions: tuple[int, ...]) -> tuple[Any, bool]:
    """The state, and whether the episode is over."""
    if not actions:
        return domain.start(scenario), False
    state, over = _after(domain, scenario, actions[:-1])
    if over or actions[-1] not in domain.legal_actions(state):
        raise IllegalPlay(f"Move {len(actions)} is not allowed.")
    state, _, done = domain.step(state, actions[-1])
    return state, done or len(actions) == domain.horizon
