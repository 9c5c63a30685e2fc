"""Worlds, their features and their planners. Importing this registers the Gymnasium ids."""

import gymnasium

from domains.contract import Action, Concept, Domain, Feature
from domains.registry import DOMAINS, get_domain
from domains.task import Task

__all__ = ["DOMAINS", "Action", "Concept", "Domain", "Feature", "Task", "get_domain"]

for _domain in DOMAINS.values():
    gymnasium.register(
        f"rewardlab/{_domain.gymnasium_name}", "domains.environment:DomainEnv", kwargs={"domain": _domain.id}
    )
