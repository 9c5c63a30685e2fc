"""What a test gives: its figures, or the reason why there are none."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

ALPHA = 0.05
Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Untestable:
    reason: str


@dataclass(frozen=True)
class Result:
    n: int
    """People, each counted once."""
    statistic: float
    df: float
    p: float
    effect: float
    estimate: float | None = None
    interval: tuple[float, float] | None = None
    """95%."""
    narrow_interval: tuple[float, float] | None = None
    """90%, for an equivalence test, which rejects when this lies within the margin."""
    holm: float | None = None

    @property
    def is_significant(self) -> bool:
        return (self.p if self.holm is None else self.holm) < ALPHA


Outcome = Result | Untestable


def with_holm(family: Mapping[Key, Outcome]) -> dict[Key, Outcome]:
    """Holm's step-down adjustment, over those tests of the family that could be run."""
    run = sorted(((key, each) for key, each in family.items() if isinstance(each, Result)), key=lambda pair: pair[1].p)
    adjusted, highest = dict(family), 0.0
    for rank, (key, result) in enumerate(run):
        highest = max(highest, min(1.0, (len(run) - rank) * result.p))
        adjusted[key] = replace(result, holm=highest)
    return adjusted


def listed(words: Sequence[str], most: int = 60, last: str = "and") -> str:
    words = [*words[:most], f"{len(words) - most} more"] if len(words) > most else words
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
