"""How far independent coders agree, beyond what chance would give."""

from statistics import NormalDist
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

Level = Literal["nominal", "ordinal", "interval"]


class Kappa(NamedTuple):
    value: float
    low: float
    high: float
    """With `low`, the 95% interval. It takes the judgements to be independent."""
    same: float
    """The share of judgements that are the same."""


def cohens_kappa(table: ArrayLike) -> Kappa | None:
    """From the counts of one coder's categories by the other's. None if both only ever used the same one."""
    counts = np.asarray(table, dtype=float)
    total = counts.sum()
    if not total or counts.diagonal().max() == total:
        return None
    shares = counts / total
    rows, columns = shares.sum(axis=1), shares.sum(axis=0)
    same, chance = shares.trace(), rows @ columns
    kappa = (same - chance) / (1 - chance)
    # The large-sample variance of Fleiss, Cohen and Everitt (1969).
    influence = np.eye(len(shares)) - (1 - kappa) * (columns[:, None] + rows[None, :])
    variance = ((shares * influence**2).sum() - (kappa - chance * (1 - kappa)) ** 2) / (total * (1 - chance) ** 2)
    margin = NormalDist().inv_cdf(0.975) * max(variance, 0) ** 0.5
    return Kappa(float(kappa), float(max(kappa - margin, -1)), float(min(kappa + margin, 1)), float(same))


def krippendorffs_alpha(units: ArrayLike, values: ArrayLike, level: Level = "nominal") -> float | None:
    """Judgement i gave `values[i]` to `units[i]`. Units, and nominal values, are numbered from 0.

    None unless the units that were judged more than once hold two different values.
    """
    unit, value = np.asarray(units, dtype=np.intp), np.asarray(values)
    paired = np.bincount(unit)[unit] > 1
    unit, value = unit[paired], value[paired]
    if not len(value) or value.min() == value.max():
        return None
    judged, total = np.bincount(unit), len(value)
    # `within` and `overall` add up the distances between all ordered pairs: in each unit, and in all together.
    if level == "nominal":
        kinds = int(value.max()) + 1
        counts = np.bincount(unit * kinds + value, minlength=len(judged) * kinds).reshape(-1, kinds)
        within, overall = judged**2 - np.einsum("uk,uk->u", counts, counts), total**2 - (np.bincount(value) ** 2).sum()
    else:
        if level == "ordinal":
            # The ordinal distance is the interval distance between mid-ranks.
            _, which, ties = np.unique(value, return_inverse=True, return_counts=True)
            value = (ties.cumsum() - ties / 2)[which]
        value = value - value.mean()
        within = 2 * (judged * np.bincount(unit, value**2) - np.bincount(unit, value) ** 2)
        overall = 2 * total * (value @ value)
    return float(1 - (total - 1) * (within / np.maximum(judged - 1, 1)).sum() / overall)
