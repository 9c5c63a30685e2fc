"""Fills in what a clause leaves unsaid: the verb of a list, its heading, or what is said of all of it."""

from collections.abc import Sequence
from itertools import pairwise

from assessments.suggestion.clauses import COMPARING, DEEDS, ENDS, NEGATIONS, TELLING, VERDICTS, Clause, cues_in
from assessments.suggestion.cues import Cue
from assessments.suggestion.statement import Statement
from assessments.suggestion.tokens import Token

REACH = 12
"""The most tokens that one clause lends another. With the limit on a group, it keeps a long list linear."""
_MAX_GROUP = 30
_BREAKS = ENDS | {Cue.WHILE, Cue.WITHOUT, Cue.EXCEPT}
_DEGREES = {Cue.MOST, Cue.LITTLE, Cue.LEAST, Cue.LESS}


def borrow(statement: Statement, last: Statement | None, previous: Clause, heading: list[Token]) -> None:
    """`last` is the statement of the `previous` clause, if that named something."""
    clause, own = statement.clause, cues_in(statement.tokens)
    is_new = any(token.cue in _BREAKS and token.stem != ";" for token in clause.joins)
    lender = last.before if last else previous.tokens
    if own & TELLING:
        if not is_new and Cue.BUT not in clause.links and clause.joins:
            statement.before = _governing(lender, statement) + statement.before
    elif heading and (is_new or not last):
        statement.before = heading + statement.before
    elif last and [token.stem for token in clause.after] in (["do"], ["be"]):  # "Mud doesn't hurt. Sand does."
        statement.after = [token for token in lendable(last.tokens) if token.cue in TELLING]
    elif _stands_alone(statement):
        return
    elif last and (not is_new or (clause.links & ENDS and clause.links & {Cue.AND, Cue.THEN})):
        is_compared = bool(clause.links & (COMPARING | {Cue.THEN, Cue.BUT}))
        if is_compared or cues_in(last.before) & (TELLING | NEGATIONS) or own & _DEGREES or _is_echo(clause):
            _continue_list(statement, last, is_compared)
    elif not is_new and clause.links & {Cue.AND, Cue.OR} and len(previous.tokens) <= REACH:
        statement.before = lendable(previous.tokens) + statement.before  # "avoids walls and mud"


def share_predicate(statement: Statement, following: Statement) -> None:
    """As in "mud, sand and water are bad"."""
    own = cues_in(statement.tokens) & TELLING
    is_open = not own or (own <= DEEDS and _opens_with_gerund(statement) and _opens_with_gerund(following))
    is_listed = following.clause.links <= {Cue.AND, Cue.OR, Cue.COMMA} and not cues_in(following.before) & (
        TELLING - DEEDS
    )
    if is_open and is_listed and cues_in(following.after) & TELLING and Cue.NUMBER not in cues_in(following.after[:1]):
        statement.after = statement.after + [token for token in following.after if token.cue][:REACH]
        if statement.group is not following.group and len(following.group) < _MAX_GROUP:
            following.group.append(statement)
            statement.group = following.group


def lendable(tokens: Sequence[Token]) -> list[Token]:
    return [token for token in tokens if token.cue and token.cue not in (Cue.FILLER, Cue.NUMBER)][-REACH:]


def _stands_alone(statement: Statement) -> bool:
    """Whether it has a verb of its own: "… and stay upright", "… to paint the wall", "… and the wall is red"."""
    name, clause = statement.name, statement.clause
    if clause.links & {Cue.OR, *COMPARING}:
        return False
    is_verb = name.names[0].is_deed and not name.is_gerund and not name.words[0].text.endswith("s")
    has_verb = any(
        (first.stem in ("to", "he", "she") or first.cue is Cue.IT) and second.cue is None
        for first, second in pairwise(clause.before)
    )
    is_subject = [token.stem for token in clause.after[:1]] == ["be"] and None in cues_in(clause.after)
    is_contrast = Cue.BUT in clause.links and not clause.cues & (NEGATIONS | _DEGREES)
    has_subject = clause.tokens[0].stem in ("it", "he", "she") and not clause.cues & _DEGREES
    return is_verb or name.names[0].opposite or has_verb or has_subject or is_subject or is_contrast


def _is_echo(clause: Clause) -> bool:
    """As in "mud is bad, and so is sand"."""
    return any(token.stem in ("so", "same", "also", "nor") for token in clause.joins)


def _continue_list(statement: Statement, last: Statement, is_compared: bool) -> None:
    own = cues_in(statement.tokens)
    is_apart = is_compared or bool(own & (_DEGREES | NEGATIONS))
    dropped = (_DEGREES if is_apart else set()) | (NEGATIONS if own & NEGATIONS else set())
    lent = [token for token in lendable(last.before) if token.cue not in dropped]
    # In "likes apples but not pears" the negation governs the borrowed verb.
    statement.before = [*statement.before, *lent] if own & NEGATIONS else [*lent, *statement.before]
    if cues_in(statement.after[-1:]) & NEGATIONS:  # "apples are good, pears are not"
        statement.before, statement.after = statement.after[-1:] + statement.before, []
    if not cues_in(lent) & (TELLING - DEEDS):
        statement.after = statement.after + [token for token in lendable(last.after) if token.cue not in dropped]
    if not is_apart and len(last.group) < _MAX_GROUP:
        statement.group = last.group
        last.group.append(statement)


def _governing(lender: Sequence[Token], statement: Statement) -> list[Token]:
    """What governs both verbs in "loses points for crossing mud and taking apples" or "doesn't cross or take"."""
    verb = next(token for token in statement.tokens if token.cue in TELLING)
    if cues_in(statement.tokens) & (NEGATIONS | VERDICTS):
        return []
    if verb.is_gerund and verb.cue in DEEDS:
        gerunds = [at for at, token in enumerate(lender) if token.cue in DEEDS and token.is_gerund]
        return lendable(lender[: gerunds[-1]]) if gerunds else []
    if Cue.OR in statement.clause.links:
        return [token for token in lendable(lender) if token.cue not in (*DEEDS, Cue.AVOID)]
    return []


def _opens_with_gerund(statement: Statement) -> bool:
    return bool(statement.before) and statement.before[0].is_gerund
