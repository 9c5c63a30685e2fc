"""What a coder read in a free response, and the features and pairs that follow from it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from pydantic import BaseModel, ConfigDict

from assessments.metrics import Order, Understanding

Stance = Literal["seeks", "avoids", "matters", "ignores"]
Pair = tuple[str, str]
SIGNS = {"seeks": 1, "avoids": -1, "matters": 0}
MAX_UNLISTED, MAX_NAME, MAX_COMPARISONS = 10, 100, 200
"""What a coder may enter for one text."""


class InvalidCode(ValueError):
    """The message is for the coder."""


class Code(BaseModel):
    """Names are features, concepts, or any other factor that the participant brought up."""

    model_config = ConfigDict(extra="forbid")

    stances: dict[str, Stance] = {}
    more_important: list[Pair] = []

    def says_the_same_as(self, other: "Code") -> bool:
        return self.stances == other.stances and set(self.more_important) == set(other.more_important)

    def understanding(self, concepts: Mapping[str, Sequence[str]], order: Order = "signed") -> Understanding:
        """`concepts` maps each concept to its member features."""
        signs = {name: SIGNS[stance] for name, stance in self.by_feature(concepts).items() if stance != "ignores"}
        importance = self._importance(concepts, signs)
        if order == "magnitude":
            return Understanding(signs, {(a, b) for a, b in importance if a in signs and b in signs})
        # Importance is already transitive, so these three rules together are too.
        pairs = {(a, b) for a in signs for b in signs if signs[a] > 0 > signs[b]}
        pairs |= {(a, b) for a, b in importance if signs.get(a) == signs.get(b) == 1}
        pairs |= {(b, a) for a, b in importance if signs.get(a) == signs.get(b) == -1}
        return Understanding(signs, pairs)

    def by_feature(self, concepts: Mapping[str, Sequence[str]]) -> dict[str, Stance]:
        """The stances, with each concept's given to its members."""
        stances: dict[str, Stance] = {}
        for name, stance in self.stances.items():
            for member in concepts.get(name, ()):
                # Two concepts that disagree about a feature leave its direction open.
                stances[member] = stance if stances.get(member, stance) == stance else "matters"
        return stances | {name: stance for name, stance in self.stances.items() if name not in concepts}

    def _importance(self, concepts: Mapping[str, Sequence[str]], signs: Mapping[str, int]) -> set[Pair]:
        stated: set[Pair] = set()
        for more, less in self.more_important:
            if more == less:
                raise InvalidCode(f"“{more}” cannot be more important than itself.")
            above, below = set(concepts.get(more, [more])), set(concepts.get(less, [less]))
            for name, members in ((more, above), (less, below)):
                if name not in self.stances and not members & signs.keys():
                    raise InvalidCode(f"“{name}” is in a comparison, so it needs a stance too.")
            # A feature compared with its own concept is compared with the concept's other members.
            stated |= {(a, b) for a in above - below or above for b in below - above or below if a != b}
        closed = _closure(stated)
        if circular := sorted(a for a, b in closed if a == b):
            raise InvalidCode(f"The comparisons go round in a circle through {', '.join(circular)}.")
        return closed


def _closure(pairs: Iterable[Pair]) -> set[Pair]:
    closed = set(pairs)
    for via in {name for pair in closed for name in pair}:
        before, after = [a for a, b in closed if b == via], [b for a, b in closed if a == via]
        closed |= {(a, b) for a in before for b in after}
    return closed
