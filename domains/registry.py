"""The installed domains, by id."""

from typing import Any

from domains.contract import Domain
from domains.gridworld.world import CompoundGridworld, Gridworld

DOMAINS: dict[str, Domain[Any]] = {domain.id: domain for domain in (Gridworld(), CompoundGridworld())}


def get_domain(name: str) -> Domain[Any]:
    if name not in DOMAINS:
        raise ValueError(f"There is no domain {name!r}. The installed ones are {', '.join(DOMAINS)}.")
    return DOMAINS[name]
