"""From a text to a code, and the words behind it."""

from collections.abc import Sequence
from dataclasses import dataclass

from assessments.coding import Code, Stance
from assessments.suggestion.clauses import NEGATIONS, TELLING, clauses_of
from assessments.suggestion.cues import Cue
from assessments.suggestion.importance import consistent, stated_pairs
from assessments.suggestion.meaning import Meaning
from assessments.suggestion.names import names_of
from assessments.suggestion.reading import statements_of
from assessments.suggestion.spelling import Speller
from assessments.suggestion.stances import Sureness, View
from assessments.suggestion.statement import Statement
from assessments.suggestion.terms import Term
from assessments.suggestion.tokens import Tokenizer
from assessments.suggestion.words import words_of

METHOD = "rules-1"
"""Change this whenever a text could get another suggestion."""
_OPPOSITE: dict[Stance, Stance] = {"seeks": "avoids", "avoids": "seeks"}
_EVIDENT = TELLING | NEGATIONS | {Cue.MOST, Cue.LESS, Cue.LEAST}


@dataclass(frozen=True)
class Suggestion:
    code: Code
    evidence: list[tuple[str, int, int]]
    """A term's id, and the start and end of words that name it or give its stance, in the order of the text."""


class Suggester:
    """Made once for a vocabulary. Threads may share it."""

    def __init__(self, terms: Sequence[Term]) -> None:
        self._members = {term.id: frozenset(term.members or [term.id]) for term in terms}
        self._speller = Speller(name for term in terms for name in (term.label, *term.synonyms))
        self._tokenizer = Tokenizer(names_of(terms))
        self._meaning = Meaning(terms)

    def suggest(self, text: str) -> Suggestion:
        clauses = clauses_of(self._tokenizer.tokens(self._speller.mend(words_of(text))))
        views: dict[str, View] = {}
        read: list[tuple[Statement, str, Stance]] = []
        for statement in statements_of(clauses):
            stance, sureness = statement.view
            if sureness is Sureness.NAMED and _is_in_passing(statement):
                continue
            for name in self._meaning.of(statement):
                view = View(_OPPOSITE.get(stance, stance) if name.opposite else stance, sureness)
                if sureness is Sureness.NAMED and self._meaning.is_taken(name):
                    view = View("seeks", sureness)
                read.append((statement, name.term.id, view.stance))
                if sureness >= views.get(name.term.id, view).sureness:
                    views[name.term.id] = view

        stances = {term: view.stance for term, view in views.items()}
        meanings: dict[Statement, list[str]] = {}
        evidence = set()
        for statement, term, stance in read:
            if stance in (stances[term], "matters"):
                meanings.setdefault(statement, []).append(term)
                evidence |= {(term, *t.span) for t in statement.tokens if t.names or t.cue in _EVIDENT}
        comparable = {term: self._members[term] for term in stances if stances[term] != "ignores"}
        pairs = consistent(stated_pairs(meanings, clauses, stances), comparable)
        return Suggestion(Code(stances=stances, more_important=pairs), sorted(evidence, key=lambda e: (*e[1:], e[0])))


def _is_in_passing(statement: Statement) -> bool:
    """A word that several terms share, in a remark about something else, is too little to go on."""
    is_shared = len({name.term.id for name in statement.name.names}) > 1
    return is_shared and any(token.cue is None and not token.names for token in statement.clause.tokens)
