"""The things that a response can be about."""

from collections.abc import Iterable
from dataclasses import dataclass

from domains import Concept, Feature


@dataclass(frozen=True)
class Term:
    """A feature or, with `members`, a concept."""

    id: str
    label: str
    description: str = ""
    synonyms: tuple[str, ...] = ()
    members: tuple[str, ...] = ()


def terms_of(features: Iterable[Feature], concepts: Iterable[Concept]) -> list[Term]:
    # A concept that was rebuilt from JSON holds lists.
    return [
        *(Term(each.id, each.label, each.description, tuple(each.synonyms)) for each in features),
        *(Term(each.id, each.label, each.description, tuple(each.synonyms), tuple(each.members)) for each in concepts),
    ]
