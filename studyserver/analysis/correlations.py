"""How the four scores go with each other, and workload with understanding. Each person is one point."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from studyserver.analysis.ranks import spearman
from studyserver.analysis.results import Outcome, with_holm
from studyserver.analysis.sample import OUTCOMES, PARTS, Floats, Sample

Pair = tuple[str, str]
AMONG_SCORES: list[Pair] = list(combinations(PARTS, 2))
WITH_WORKLOAD: list[Pair] = [("tlx", score) for score in OUTCOMES]


def personal_means(sample: Sample, pair: Pair) -> tuple[Floats, Floats]:
    """Over the tasks in which the person has both scores.

    Each task is first shifted to the common mean, or two scores would go together merely because some people had
    the harder tasks.
    """
    x, y = map(sample.score, pair)
    both = ~np.isnan(x + y)
    people = both.any(axis=1)

    def means(values: Floats) -> Floats:
        values = np.where(both, values, 0)
        shifts = values.sum() / max(both.sum(), 1) - values.sum(axis=0) / np.maximum(both.sum(axis=0), 1)
        return np.asarray((values + both * shifts).sum(axis=1)[people] / both.sum(axis=1)[people])

    return means(x), means(y)


def correlations(sample: Sample, pairs: Sequence[Pair]) -> dict[Pair, Outcome]:
    """Holm-adjusted over the pairs."""
    return with_holm({pair: spearman(*personal_means(sample, pair)) for pair in pairs})
