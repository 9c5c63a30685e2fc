"""The formulas of Sanneman and Shah."""

import math
from collections.abc import Mapping, Set
from dataclasses import dataclass
from typing import Literal

Order = Literal["signed", "magnitude"]
COMPOSITES = {"f": ("fr", "fs"), "p": ("pe", "bd"), "c": ("fr", "fs", "pe", "bd")}
CEILINGS = dict.fromkeys(COMPOSITES["c"], 1) | {name: len(parts) for name, parts in COMPOSITES.items()}


@dataclass(frozen=True)
class Understanding:
    """The paper's F and W: the features thought to matter, and the pairs (a, b) with a weighed above b."""

    signs: Mapping[str, int]
    """1, −1, or 0 for a feature said to matter in no stated direction."""
    pairs: Set[tuple[str, str]]

    @classmethod
    def of_weights(cls, weights: Mapping[str, float], order: Order = "signed") -> "Understanding":
        if order not in ("signed", "magnitude"):
            raise ValueError(f"order must be 'signed' or 'magnitude', not {order!r}.")
        if not all(map(math.isfinite, weights.values())):
            raise ValueError("Every weight must be a finite number.")
        rank = {name: abs(w) if order == "magnitude" else w for name, w in weights.items() if w != 0}
        signs = {name: 1 if weights[name] > 0 else -1 for name in rank}
        return cls(signs, {(a, b) for a in rank for b in rank if rank[a] > rank[b]})

    def overlap(self, other: "Understanding", signed: bool = False) -> float:
        """Intersection over union. With `signed`, a feature matches only if its sign does too."""
        mine, theirs = ({*(side.signs.items() if signed else side.signs), *side.pairs} for side in (self, other))
        return len(mine & theirs) / len(mine | theirs) if mine else 0.0


def reward_overlap(
    answer: Mapping[str, float], truth: Mapping[str, float], *, order: Order = "signed", signed: bool = False
) -> float:
    """FS on two mappings from feature to weight. `signed` gives `fs_signed`."""
    return Understanding.of_weights(answer, order).overlap(Understanding.of_weights(truth, order), signed)


def raw_demonstration(human_return: float, best_return: float) -> float:
    """The paper's BD: one minus the normalised regret, which has no lower bound."""
    if not (0 < best_return < math.inf and math.isfinite(human_return)):
        raise ValueError(f"BD needs finite returns and a best one above 0; got {human_return}, {best_return}.")
    return 1 - (best_return - human_return) / best_return


def best_demonstration(human_return: float, best_return: float) -> float:
    """BD clipped to [0, 1], the range of the other three scores."""
    return min(max(raw_demonstration(human_return, best_return), 0.0), 1.0)


def composites(scores: Mapping[str, float]) -> dict[str, float]:
    """F, P and C, each left out unless all its parts are there."""
    return {
        name: sum(scores[part] for part in parts)
        for name, parts in COMPOSITES.items()
        if all(part in scores for part in parts)
    }
