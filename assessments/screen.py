"""How a prepared material becomes the screens that one participant sees and answers."""

from typing import Protocol

from pydantic import BaseModel, ConfigDict

from domains.material import Json, Material

Variant = tuple[int, ...]
"""Which question a screen holds and how it is shuffled."""


class InvalidAnswer(ValueError):
    """The message is for the participant."""


class Answer(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Screen(Protocol):
    def variants(self, shown: Json, seed: int) -> list[Variant]:
        """One for each screen, in the order that the participant with this seed gets them."""

    def present(self, shown: Json, variant: Variant) -> Json:
        """What the browser gets. It is given only the material's shown half, so it has no answer to leak."""

    def check(self, material: Material, variant: Variant, answer: Json) -> Json:
        """The answer as it is stored: it means the same without the variant.

        Raises InvalidAnswer, IllegalPlay or pydantic's ValidationError.
        """


def checked_text(text: str, limit: int) -> str:
    if not text.strip():
        raise InvalidAnswer("Please write a few words. “I don’t know” is fine too.")
    if len(text) > limit:
        raise InvalidAnswer(f"Please shorten your answer to {limit:,} characters. It has {len(text):,}.")
    # PostgreSQL cannot store NUL, and a participant who pasted one could not find it.
    return text.replace("\0", "\N{REPLACEMENT CHARACTER}")
