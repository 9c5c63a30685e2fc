"""Which pair of trajectories tells most about a reward: information gain (Bıyık et al. 2019)."""

import numpy as np

from domains.contract import Vector

DRAWS = 20_000
SAMPLES = 100
CHUNK = 256
"""Pairs handled at once. The working arrays then stay in the processor's cache."""


class Belief:
    """A posterior over unit weight vectors, held as importance weights on uniform draws."""

    def __init__(self, features: int, rng: np.random.Generator) -> None:
        self.rng = rng
        self.draws = rng.normal(size=(DRAWS, features))
        self.draws /= np.linalg.norm(self.draws, axis=1, keepdims=True)
        self.log_likelihood = np.zeros(DRAWS)

    def sample(self) -> Vector:
        likelihood = np.exp(self.log_likelihood - self.log_likelihood.max())
        return self.rng.choice(self.draws, SAMPLES, p=likelihood / likelihood.sum())

    def observe(self, preferred_minus_other: Vector) -> None:
        self.log_likelihood -= np.logaddexp(0, -self.draws @ preferred_minus_other)


def information_gain(differences: Vector, samples: Vector) -> Vector:
    """Bits gained by asking about each pair, given as a row φ(a) − φ(b), at softmax temperature 1.

    The paper's sum equals the entropy of the mean answer minus the mean entropy of each sample's answer.
    """
    gain = np.empty(len(differences))
    for start in range(0, len(differences), CHUNK):
        margin = differences[start : start + CHUNK] @ samples.T
        size = np.abs(margin)
        odds = np.exp(-size)
        unlikely = odds / (1 + odds)
        own_entropy = (np.log1p(odds) + size * unlikely).mean(axis=1)
        first = np.clip(0.5 + np.copysign(0.5 - unlikely, margin).mean(axis=1), 1e-15, 1 - 1e-15)
        gain[start : start + CHUNK] = -first * np.log(first) - (1 - first) * np.log1p(-first) - own_entropy
    gain /= np.log(2)
    return gain


def best_query(counts: Vector, samples: Vector) -> tuple[int, int]:
    """The most informative pair among trajectories given as rows of feature counts."""
    first, second = np.triu_indices(len(counts), 1)
    best = information_gain(counts[first] - counts[second], samples).argmax()
    return int(first[best]), int(second[best])
