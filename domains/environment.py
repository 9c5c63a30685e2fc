"""Any domain as a Gymnasium environment."""

from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from domains.contract import Domain
from domains.registry import get_domain

Observation = NDArray[np.float32]

PATIENCE = 20
"""An episode is cut off after this many horizons of calls, so that a policy stuck on a wall still ends."""


class DomainEnv(gymnasium.Env[Observation, Any]):
    """`reward` is the name of one of the domain's rewards, by default its first, or a mapping from feature to weight.

    As in the browser, an illegal action changes nothing and uses no move. `info["action_mask"]` marks the
    legal ones. `reset(options={"scenario": seed})` picks a map.
    """

    def __init__(self, domain: str | Domain[Any], reward: str | Mapping[str, float] | None = None) -> None:
        self.domain = get_domain(domain) if isinstance(domain, str) else domain
        if reward is None:
            reward = next(iter(self.domain.rewards.values()), self.domain.common_sense)
        if isinstance(reward, str) and reward not in self.domain.rewards:
            raise ValueError(f"There is no reward {reward!r}. Use {' or '.join(self.domain.rewards)}.")
        self.weights = self.domain.vector(self.domain.rewards[reward] if isinstance(reward, str) else reward)
        self.action_space = gymnasium.spaces.Discrete(len(self.domain.actions))
        shape = self.domain.observe(self.domain.start(0)).shape
        self.observation_space = gymnasium.spaces.Box(*self.domain.observation_limits, shape)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self.scenario = (options or {}).get("scenario", int(self.np_random.integers(2**32)))
        self.state = self.domain.start(self.scenario)
        self._moves, self._calls, self._done = 0, 0, False
        return self.domain.observe(self.state), self._info(np.zeros_like(self.weights))

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self.action_space.contains(action):
            raise ValueError(f"{action!r} is not in {self.action_space}.")
        features = np.zeros_like(self.weights)
        self._calls += 1
        if action in self._legal():
            self.state, features[:], self._done = self.domain.step(self.state, int(action))
            self._moves += 1
        out_of_time = self._moves >= self.domain.horizon or self._calls >= PATIENCE * self.domain.horizon
        reward = float(self.weights @ features)
        truncated = out_of_time and not self._done
        return self.domain.observe(self.state), reward, self._done, truncated, self._info(features)

    def _legal(self) -> list[int]:
        return [] if self._done else list(self.domain.legal_actions(self.state))

    def _info(self, features: NDArray[np.float64]) -> dict[str, Any]:
        mask = np.zeros(len(self.domain.actions), dtype=np.int8)
        mask[self._legal()] = 1
        return {"features": features, "action_mask": mask}
