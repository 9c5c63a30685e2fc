import re
from collections.abc import Sequence
from dataclasses import dataclass

from assessments.coding import Code, Stance
from assessments.suggestion.terms import Term

METHOD = "rules-0"


@dataclass(frozen=True)
class Suggestion:
    code: Code
    evidence: list[tuple[str, int, int]]


class Suggester:
    def __init__(self, terms: Sequence[Term]) -> None:
        self._names = {
            name.lower(): term.id for term in terms for name in (*term.label.split()[-1:], *term.synonyms) if name
        }

    def suggest(self, text: str) -> Suggestion:
        stances: dict[str, Stance] = {}
        evidence = []
        stance: Stance = "seeks"
        for word in re.finditer(r"\w+|\.", text):
            lower = word[0].lower()
            if lower.startswith("avoid") or lower == ".":
                stance = "seeks" if lower == "." else "avoids"
            elif term := self._names.get(lower) or self._names.get(lower.removesuffix("s")):
                stances[term] = stance
                evidence.append((term, *word.span()))
        return Suggestion(Code(stances=stances), evidence)
