"""Gives each named thing the words that speak of it, which may stand in another clause."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from assessments.suggestion.clauses import COMPARING, DEEDS, ENDS, NEGATIONS, TELLING, VERDICTS, Clause, cues_in
from assessments.suggestion.cues import Cue
from assessments.suggestion.stances import Sureness, View, view_of
from assessments.suggestion.tokens import Token

_REACH = 12
"""The most tokens that one clause lends another, which keeps a long list linear."""
_MAX_GROUP = 12
_BREAKS = ENDS | {Cue.WHILE, Cue.WITHOUT, Cue.EXCEPT}
_DEGREES = {Cue.MOST, Cue.LITTLE, Cue.LEAST, Cue.LESS}


@dataclass(eq=False)
class Statement:
    clause: Clause
    name: Token
    before: list[Token]
    after: list[Token]
    group: list["Statement"] = field(default_factory=list)
    """Those that are spoken of together with it, itself included."""

    @property
    def tokens(self) -> list[Token]:
        return [*self.before, self.name, *self.after]

    @property
    def view(self) -> View:
        view = view_of(self.tokens)
        name = self.name.names[0]
        if view.sureness is Sureness.NAMED and name.is_deed and not self.name.is_gerund:
            return View("seeks", Sureness.IMPLIED)
        return view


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
                heading = _lent(clause.tokens)
            elif last and since <= 3:
                _refer_back(clause, last, is_next=since == 1)
        else:
            statement = Statement(clause, clause.name, _with_negation(clause), clause.after)
            if Cue.COLON in cues_in(clause.before):
                heading = _lent(clause.before)
            is_subject = _is_subject(clauses[at : at + 2], follows_object=bool(last and not since))
            if not is_subject:
                _borrow(statement, last if not since else None, previous, heading)
            if not statement.group:
                statement.group = [statement]
            statements.append(statement)
            since = 0
        previous = clause
    for statement, following in zip(statements[-2::-1], statements[:0:-1], strict=True):
        _share_predicate(statement, following)
    return statements


def _is_heading(clause: Clause, following: Sequence[Clause]) -> bool:
    is_own_line = any(each.links & ENDS and Cue.STOP not in each.links for each in following)
    return clause.tokens[-1].cue is Cue.COLON or (is_own_line and clause.tokens[-1].cue in TELLING)


def _lent(tokens: Sequence[Token]) -> list[Token]:
    return [token for token in tokens if token.cue and token.cue not in (Cue.FILLER, Cue.NUMBER)][-_REACH:]


def _with_negation(clause: Clause) -> list[Token]:
    negations = {Cue.WITHOUT: Cue.NEVER, Cue.EXCEPT: Cue.NOT}
    joins = [Token(token.words, negations[token.cue]) for token in clause.joins if token.cue in negations]
    if joins and joins[-1].cue is Cue.NOT and not clause.cues & TELLING:
        joins.append(Token(joins[-1].words, Cue.AIM))  # "instead of apples" sets them aside
    return [*joins[-2:], *clause.before]


def _is_subject(clauses: Sequence[Clause], follows_object: bool) -> bool:
    """Whether the first clause opens a new list, as "mud" does in "it likes apples, mud and sand are bad"."""
    if (
        not follows_object
        or not clauses[0].links & {Cue.COMMA, Cue.BUT}
        or len(clauses) < 2
        or clauses[0].cues & TELLING
    ):
        return False
    second = clauses[1]
    return second.links <= {Cue.AND, Cue.OR} and _has_predicate(second) and not cues_in(second.before) & TELLING


def _has_predicate(clause: Clause) -> bool:
    return bool(cues_in(clause.after) & (TELLING - DEEDS) or any(token.stem == "be" for token in clause.after[:2]))


def _borrow(statement: Statement, last: Statement | None, previous: Clause, heading: list[Token]) -> None:
    """Fills in what a clause leaves unsaid from what came before."""
    clause, own = statement.clause, cues_in(statement.tokens)
    is_new = any(token.cue in _BREAKS and token.stem != ";" for token in clause.joins)
    lender = last.before if last else previous.tokens
    if own & TELLING:
        if not is_new and Cue.BUT not in clause.links and clause.joins:
            statement.before = _governing(lender, statement) + statement.before
    elif heading and (is_new or not last):
        statement.before = heading + statement.before
    elif last and [token.stem for token in clause.after] in (["do"], ["be"]):  # "Mud doesn't hurt. Sand does."
        statement.after = [token for token in _lent(last.tokens) if token.cue in TELLING]
    elif _stands_alone(statement):
        return
    elif last and (not is_new or clause.links & ENDS and clause.links & {Cue.AND, Cue.THEN}):
        is_compared = bool(clause.links & (COMPARING | {Cue.THEN, Cue.BUT}))
        if is_compared or cues_in(last.before) & (TELLING | NEGATIONS) or own & _DEGREES or _is_echo(clause):
            _continue_list(statement, last, is_compared)
    elif not is_new and clause.links & {Cue.AND, Cue.OR} and len(previous.tokens) <= _REACH:
        statement.before = _lent(previous.tokens) + statement.before  # "avoids walls and mud"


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
    return any(token.cue is Cue.AND and (token.stem in ("so", "same", "also")) for token in clause.joins)


def _continue_list(statement: Statement, last: Statement, is_compared: bool) -> None:
    own = cues_in(statement.tokens)
    is_apart = is_compared or bool(own & (_DEGREES | NEGATIONS))
    dropped = (_DEGREES if is_apart else set()) | (NEGATIONS if own & NEGATIONS else set())
    lent = [token for token in _lent(last.before) if token.cue not in dropped]
    # In "likes apples but not pears" the negation governs the borrowed verb.
    statement.before = [*statement.before, *lent] if own & NEGATIONS else [*lent, *statement.before]
    if cues_in(statement.after[-1:]) & NEGATIONS:  # "apples are good, pears are not"
        statement.before, statement.after = statement.after[-1:] + statement.before, []
    if not cues_in(lent) & (TELLING - DEEDS):
        statement.after = statement.after + [token for token in _lent(last.after) if token.cue not in dropped]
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
        return _lent(lender[: gerunds[-1]]) if gerunds else []
    if Cue.OR in statement.clause.links:
        return [token for token in _lent(lender) if token.cue not in (*DEEDS, Cue.AVOID)]
    return []


def _share_predicate(statement: Statement, following: Statement) -> None:
    """As in "mud, sand and water are bad"."""
    own = cues_in(statement.tokens) & TELLING
    is_open = not own or (own <= DEEDS and _opens_with_gerund(statement) and _opens_with_gerund(following))
    is_listed = following.clause.links <= {Cue.AND, Cue.OR, Cue.COMMA} and not cues_in(following.before) & (
        TELLING - DEEDS
    )
    if is_open and is_listed and cues_in(following.after) & TELLING and Cue.NUMBER not in cues_in(following.after[:1]):
        statement.after = statement.after + [token for token in following.after if token.cue][:_REACH]
        if statement.group is not following.group and len(following.group) < _MAX_GROUP:
            following.group.append(statement)
            statement.group = following.group


def _opens_with_gerund(statement: Statement) -> bool:
    return bool(statement.before) and statement.before[0].is_gerund


def _refer_back(clause: Clause, last: Statement, is_next: bool) -> None:
    """Applies a clause that names nothing, such as "but it ignores them", to what was named last."""
    told = [at for at, token in enumerate(clause.tokens) if token.cue in TELLING]
    is_contrast = Cue.BUT in clause.links
    if not told:
        if is_contrast and is_next and clause.tokens[-1].cue in NEGATIONS:  # "I thought it would, but it didn't"
            for statement in last.group:
                statement.before = [clause.tokens[-1], *statement.before]
        return
    rest = clause.tokens[told[0] :]
    has_pronoun = Cue.THEM in clause.cues or Cue.IT in cues_in(rest)
    has_other_object = None in cues_in(clause.tokens[told[-1] :][:3])
    is_verdict = is_next and not clause.links & ENDS and not has_other_object
    view = view_of([*clause.tokens, last.name] if clause.cues & NEGATIONS else clause.tokens)
    if not has_pronoun and not is_verdict:
        return
    for statement in last.group:
        sureness = statement.view.sureness
        is_corrected = is_contrast and has_pronoun and (Cue.SUPPOSED in cues_in(statement.before) or is_next)
        if (
            (sureness <= Sureness.IMPLIED and view.sureness > sureness)
            or is_corrected
            or (has_pronoun and sureness is Sureness.DENIED and view.sureness is Sureness.STATED)
        ):
            statement.before, statement.after = clause.tokens[-_REACH:], []
        elif is_verdict and clause.cues & TELLING <= VERDICTS and Cue.COMMA in clause.links:
            statement.after = statement.after + [t for t in clause.tokens if t.cue is Cue.NUMBER][:1]
