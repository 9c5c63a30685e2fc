"""Tests on ranks, which suit scores that are bounded, skewed and often tied."""

from collections.abc import Sequence

import numpy as np

from studyserver.analysis.results import ALPHA, Outcome, Result, Untestable, counted
from studyserver.analysis.sample import NOISE, Floats

FEWEST_FOR_CORRELATION = 4


def _centred_ranks(values: Floats) -> Floats:
    """Ties share their mean rank. Sums such as 0.1 + 0.2 and 0.3 are ties."""
    _, place, ties = np.unique(np.round(values / NOISE), return_inverse=True, return_counts=True)
    return np.asarray((np.cumsum(ties) - (ties - 1) / 2)[place] - (len(values) + 1) / 2)


def kruskal_wallis(groups: Sequence[Floats]) -> Outcome:
    """Corrected for ties, over the groups of two or more. The effect size is ε² = H / (n − 1)."""
    from scipy.special import chdtrc

    groups = [group for group in groups if len(group) > 1]
    if len(groups) < 2:
        return Untestable("It takes two conditions that each have two people with this score.")
    ranks, sizes = _centred_ranks(np.concatenate(groups)), np.array([len(group) for group in groups])
    if not ranks.any():
        return Untestable("Everyone has the same score, so there is nothing to rank.")
    explained = float((np.add.reduceat(ranks, np.cumsum(sizes) - sizes) ** 2 / sizes).sum() / (ranks @ ranks))
    h, df = explained * (len(ranks) - 1), len(groups) - 1
    return Result(len(ranks), h, df, float(chdtrc(df, h)), explained)


def spearman(x: Floats, y: Floats) -> Outcome:
    """With the t test, and Fisher's interval on the standard error of Bonett and Wright (2000)."""
    from scipy.special import ndtri, stdtr

    if (n := len(x)) < FEWEST_FOR_CORRELATION:
        have = counted(n, "person has", "people have") if n else "nobody has"
        return Untestable(f"It takes {FEWEST_FOR_CORRELATION} people with both scores, and {have} them.")
    x, y = _centred_ranks(x), _centred_ranks(y)
    if not (x.any() and y.any()):
        return Untestable("One of the two scores is the same for everyone.")
    rho = float(x @ y / np.sqrt((x @ x) * (y @ y)))
    if abs(rho) > 1 - NOISE:
        value, order = ("1", "the same") if rho > 0 else ("minus 1", "opposite")
        return Untestable(f"Exactly {value}, with no interval: the scores put all {n:,} people in {order} order.")
    t = rho * float(np.sqrt((n - 2) / (1 - rho**2)))
    reach = ndtri(1 - ALPHA / 2) * np.sqrt((1 + rho**2 / 2) / (n - 3))
    low, high = np.tanh(np.arctanh(rho) + np.array([-reach, reach])).tolist()
    return Result(n, t, n - 2, 2 * float(stdtr(n - 2, -abs(t))), rho, rho, (low, high))
