"""The things that a response can be about."""

from dataclasses import dataclass

from domains.material import Json


@dataclass(frozen=True)
class Term:
    """A feature or, with `members`, a concept."""

    id: str
    label: str
    description: str = ""
    synonyms: tuple[str, ...] = ()
    members: tuple[str, ...] = ()


def terms_of(vocabulary: Json) -> list[Term]:
    """From `free_response.vocabulary`."""
    return [
        Term(**each | {"synonyms": tuple(each["synonyms"]), "members": tuple(each.get("members", ()))})
        for each in (*vocabulary["features"], *vocabulary["concepts"])
    ]
