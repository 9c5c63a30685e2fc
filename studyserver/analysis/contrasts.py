"""Welch contrasts among cell means, where a cell is one condition in one task and a person may be in several.

The variance is summed person by person (CR2, Bell and McCaffrey 2002). If everyone is in one cell, that is Welch's
contrast exactly. If everyone keeps a condition over the tasks, it is Welch's contrast on each person's difference.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from studyserver.analysis.results import ALPHA, Outcome, Result, Untestable, listed
from studyserver.analysis.sample import NOISE, Floats, Integers, Sample, label


@dataclass(frozen=True)
class Estimate:
    n: int
    value: float
    error: float
    df: float
    spread: float
    """The SD of single scores in a cell, averaged as variances. So an effect size means the same in every design."""

    def interval(self, alpha: float = ALPHA) -> tuple[float, float]:
        from scipy.special import stdtrit

        reach = float(stdtrit(self.df, 1 - alpha / 2)) * self.error
        return self.value - reach, self.value + reach

    def difference(self) -> Result:
        """Two-sided."""
        t = self.value / self.error
        return Result(self.n, t, self.df, 2 * self._beyond(abs(t)), self._effect, self.value, self.interval())

    def equivalence(self, margin: float) -> Result:
        """Two one-sided tests, of which the one against the nearer margin has the larger p."""
        t, intervals = (margin - abs(self.value)) / self.error, (self.interval(), self.interval(2 * ALPHA))
        return Result(self.n, t, self.df, self._beyond(t), self._effect, self.value, *intervals)

    @property
    def _effect(self) -> float:
        return self.value / self.spread

    def _beyond(self, t: float) -> float:
        from scipy.special import stdtr

        return float(stdtr(self.df, -t))


class Mean(NamedTuple):
    value: float | None
    interval: tuple[float, float] | None


class Cells:
    """One score in some of the tasks. Whoever lacks it in one that they were given is left out of them all."""

    def __init__(self, sample: Sample, score: str, tasks: Sequence[int]) -> None:
        self.sample, self.score, self.tasks = sample, score, list(tasks)
        values, given = sample.score(score)[:, self.tasks], sample.given[:, self.tasks]
        kept = np.flatnonzero(given.any(axis=1) & ~(given & np.isnan(values)).any(axis=1))
        self.values, self.conditions = values.take(kept, 0), sample.conditions[:, self.tasks].take(kept, 0)
        given = given.take(kept, 0)
        size = len(self.tasks) * len(sample.names)
        # One more cell than there are takes the tasks that people were not given.
        self._cell = np.where(given, self.conditions + len(sample.names) * np.arange(len(self.tasks)), size).T.copy()
        scores = np.where(given, self.values, 0).T.copy()
        counts = np.bincount(self._cell.ravel(), minlength=size + 1)
        means = np.bincount(self._cell.ravel(), scores.ravel(), size + 1) / np.maximum(counts, 1)
        residuals = scores - means[self._cell]
        pairs = (self._cell[:, None] * (size + 1) + self._cell).ravel()
        products = (residuals[:, None] * residuals).ravel()
        self._shared = np.bincount(pairs, minlength=(size + 1) ** 2).reshape(size + 1, -1)
        self._products = np.bincount(pairs, products, (size + 1) ** 2).reshape(size + 1, -1)
        self._counts, self._means = counts[:size], means[:size]

    def difference(self, by_task: Sequence[float], by_condition: Floats) -> Outcome:
        estimate = self.estimate(by_task, by_condition)
        return estimate if isinstance(estimate, Untestable) else estimate.difference()

    def mean(self, by_task: Sequence[float], by_condition: Floats) -> Mean:
        """There is none if a cell is empty, since a mean of the other cells would not be comparable."""
        if isinstance(estimate := self.estimate(by_task, by_condition), Estimate):
            return Mean(estimate.value, estimate.interval())
        weights = np.outer(by_task, by_condition).ravel()
        return Mean(float(weights @ self._means) if self._counts[weights != 0].all() else None, None)

    def estimate(self, by_task: Sequence[float], by_condition: Floats) -> Estimate | Untestable:
        """The sum of the cell means, each weighted by its task's weight times its condition's."""
        every = np.append(np.outer(by_task, by_condition), 0)
        used = np.flatnonzero(every)
        weights, n = every[used], self._counts[used]
        if (n < 2).any():
            return Untestable(self._too_few(used[n < 2].tolist()))
        shared, products = self._shared[used][:, used], self._products[used][:, used]
        scaled = weights / np.sqrt(n * (n - 1))
        variances = scaled * (products @ scaled)
        if variances.sum() < NOISE**2 + NOISE * (scaled**2 @ products.diagonal()):
            what = label(self.score) + (" is" if products.trace() < NOISE else " changes by")
            return Untestable(
                f"Within each condition {what} the same for everyone, so there is no variance to test by."
            )
        return Estimate(
            n=int((every != 0)[self._cell].any(axis=0).sum()),
            value=float(weights @ self._means[used]),
            error=float(np.sqrt(variances.sum())),
            df=_degrees_of_freedom(scaled**2, shared, variances),
            spread=float(np.sqrt(np.average(products.diagonal() / (n - 1), weights=np.abs(weights)))),
        )

    def _too_few(self, cells: Sequence[int]) -> str:
        sample, name = self.sample, label(self.score)
        if not sample.given[:, self.tasks].any():
            return f"Nobody who counts has done {listed([f'“{sample.tasks[task]}”' for task in self.tasks])}."
        if np.isnan(sample.score(self.score)[:, self.tasks]).all():
            return f"Nobody has {name} yet, since it needs a coded free response."
        short = []
        for cell in cells:
            task, condition = divmod(cell, len(sample.names))
            where = f" in “{sample.tasks[self.tasks[task]]}”" * (len(sample.tasks) > 1)
            short.append(f"“{sample.names[condition]}”{where} has {self._counts[cell] or 'none'}")
        return f"Each condition needs two people with {name}, but {listed(short, most=3)}."


def _degrees_of_freedom(squares: Floats, shared: Integers, variances: Floats) -> float:
    """Bell and McCaffrey's within each set of cells that people link, and Welch and Satterthwaite's across the sets."""
    n, linked = shared.diagonal(), shared > 0
    for _ in range(len(n).bit_length()):
        linked = linked @ linked
    sets, per_head = linked.argmax(axis=1), squares / n
    first = squares * (n - 1)
    second = squares * (shared @ (squares - 2 * per_head)) + per_head * (shared**2 @ per_head)
    first, second, variance = (np.bincount(sets, each)[np.unique(sets)] for each in (first, second, variances))
    return float(variance.sum() ** 2 / (variance**2 * second / first**2).sum())
