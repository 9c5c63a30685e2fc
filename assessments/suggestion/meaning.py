"""Decides between terms that share a name, such as "ball", "red ball" and "ball next to a wall"."""

from collections.abc import Sequence

from assessments.suggestion.clauses import cues_in
from assessments.suggestion.cues import KNOWN, Cue
from assessments.suggestion.names import Name, is_taken
from assessments.suggestion.statement import Statement
from assessments.suggestion.terms import Term
from assessments.suggestion.words import stems_of

_NEARBY = 4


class Meaning:
    def __init__(self, terms: Sequence[Term]) -> None:
        self._taken = {term.id for term in terms if is_taken(term)}
        self._described = {term.id: set(stems_of(term.description)) - KNOWN for term in terms}

    def is_taken(self, name: Name) -> bool:
        return name.term.id in self._taken and not name.opposite

    def of(self, statement: Statement) -> list[Name]:
        """The name that fits best, or several if nothing tells them apart: "balls" are the red and the blue."""
        token, clause = statement.name, statement.clause
        if len(token.names) == 1:
            return list(token.names)
        nearby = {each.stem for each in (*clause.before[-2:], *clause.after[:_NEARBY]) if each.cue is None}
        beside = {word.stem for word in token.beside}
        cues = cues_in(statement.tokens)
        is_doer = any(each.stem == "by" for each in clause.before[-2:])
        is_pursued = bool(cues & {Cue.TAKE, Cue.AIM}) and not cues & {Cue.AVOID, Cue.NEVER, Cue.LOSS} and not is_doer

        def fit(name: Name) -> tuple[int, ...]:
            return (
                bool(name.rest & nearby),
                len(name.beside & beside),
                is_pursued and self.is_taken(name),
                name.whole,
                bool(name.beside) == bool(beside),
                not name.term.members,
                len(self._described[name.term.id] & (nearby | beside)),
            )

        best = max(map(fit, token.names))
        return list({name.term.id: name for name in token.names if fit(name) == best}.values())
