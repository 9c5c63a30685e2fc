"""Gives each named thing the words that speak of it, which may stand in another clause."""

from collections.abc import Sequence

from assessments.suggestion.borrowing import REACH, borrow, lendable, share_predicate
from assessments.suggestion.clauses import DEEDS, ENDS, NEGATIONS, TELLING, Clause, cues_in
from assessments.suggestion.cues import Cue
from assessments.suggestion.stances import Sureness, view_of
from assessments.suggestion.statement import Statement
from assessments.suggestion.tokens import Token

_MEMORY = 3
"""For how many clauses "it" and "them" can mean the last thing named."""


def statements_of(clauses: Sequence[Clause]) -> list[Statement]:
    statements: list[Statement] = []
    heading: list[Token] = []
    previous = Clause()
    since = 0
    for at, clause in enumerate(clauses):
        last = statements[-1] if statements else None
        if any(token.cue is Cue.STOP and token.stem != ";" for token in clause.joins):
            heading = []
        if clause.name is None:
            since += 1
            if _is_heading(clause, clauses[at + 1 : at + 2]):
                heading = lendable(clause.tokens)
            elif last and since <= _MEMORY:
                _refer_back(clause, last, is_next=since == 1)
        else:
            statement = Statement(clause, clause.name, _with_negation(clause), clause.after)
            if Cue.COLON in cues_in(clause.before):
                heading = lendable(clause.before)
            is_subject = _is_subject(clauses[at : at + 2], follows_object=bool(last and not since))
            if not is_subject:
                borrow(statement, last if not since else None, previous, heading)
            if not statement.group:
                statement.group = [statement]
            statements.append(statement)
            since = 0
        previous = clause
    for statement, following in zip(statements[-2::-1], statements[:0:-1], strict=True):
        share_predicate(statement, following)
    return statements


def _is_heading(clause: Clause, following: Sequence[Clause]) -> bool:
    is_own_line = any(each.links & ENDS and Cue.STOP not in each.links for each in following)
    return clause.tokens[-1].cue is Cue.COLON or (is_own_line and clause.tokens[-1].cue in TELLING)


def _with_negation(clause: Clause) -> list[Token]:
    negations = {Cue.WITHOUT: Cue.NEVER, Cue.EXCEPT: Cue.NOT}
    joins = [Token(token.words, negations[token.cue]) for token in clause.joins if token.cue in negations]
    if joins and joins[-1].cue is Cue.NOT and not clause.cues & TELLING:
        joins.append(Token(joins[-1].words, Cue.AIM))  # "instead of apples" sets them aside
    return [*joins[-2:], *clause.before]


def _is_subject(clauses: Sequence[Clause], follows_object: bool) -> bool:
    """Whether the first clause opens a new list, as "mud" does in "it likes apples, mud and sand are bad"."""
    first, second = clauses[0], clauses[-1]
    if not follows_object or not first.links & {Cue.COMMA, Cue.BUT} or first.cues & TELLING:
        return False
    return second.links <= {Cue.AND, Cue.OR} and _has_predicate(second) and not cues_in(second.before) & TELLING


def _has_predicate(clause: Clause) -> bool:
    """A verb must follow the name at once: "… and sand to get points" has none."""
    verbs = (TELLING | NEGATIONS | {Cue.COLON}) - DEEDS
    return any(token.cue in verbs or token.stem in ("be", "do", "have", "get", "make") for token in clause.after[:1])


def _refer_back(clause: Clause, last: Statement, is_next: bool) -> None:
    """Applies a clause that names nothing, such as "but it ignores them", to what was named last."""
    tokens = clause.tokens[-2 * REACH :]
    told = [at for at, token in enumerate(tokens) if token.cue in TELLING]
    is_contrast = is_next and Cue.BUT in clause.links
    if not told:
        if is_contrast and tokens[-1].cue in NEGATIONS:  # "I thought it would, but it didn't"
            for statement in last.group:
                statement.before = [tokens[-1], *statement.before]
        return
    # Before the verb, "it" is the agent.
    has_pronoun = Cue.THEM in clause.cues or Cue.IT in cues_in(tokens[told[0] :])
    has_other_object = None in cues_in(tokens[told[-1] :][:3])
    if not has_pronoun and (has_other_object or not is_next or clause.links & ENDS):
        return
    sureness = view_of([*tokens, last.name]).sureness
    for statement in last.group:
        earlier = statement.view.sureness
        is_surer = sureness > earlier and (has_pronoun or earlier <= Sureness.IMPLIED)
        is_corrected = is_contrast and has_pronoun and (sureness is Sureness.STATED or _is_supposed(statement))
        if is_surer or is_corrected:
            statement.before, statement.after = tokens, []


def _is_supposed(statement: Statement) -> bool:
    return Cue.SUPPOSED in cues_in(statement.before)
