"""Cuts a text into clauses that each name one thing at most."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from assessments.suggestion.cues import Cue
from assessments.suggestion.tokens import Token
from assessments.suggestion.words import stems_of

ENDS = {Cue.STOP, Cue.LINE, Cue.ITEM, Cue.NUMBERED}
COMPARING = {Cue.THAN, Cue.UNDER}
_JOINS = ENDS | COMPARING | {Cue.COMMA, Cue.AND, Cue.OR, Cue.BUT, Cue.WHILE, Cue.WITHOUT, Cue.EXCEPT, Cue.THEN}
DEEDS = {Cue.TAKE, Cue.MEET}
VERDICTS = {Cue.GAIN, Cue.LOSS, Cue.NUMBER, Cue.BEST, Cue.WORST}
TELLING = DEEDS | VERDICTS | {Cue.AIM, Cue.LIKE, Cue.AVOID, Cue.IGNORE, Cue.MATTER, Cue.MIND}
NEGATIONS = {Cue.NOT, Cue.NEVER}
_ASIDES = stems_of("to for on when whenever if")


@dataclass
class Clause:
    joins: list[Token] = field(default_factory=list)
    """What stands between it and the clause before."""
    tokens: list[Token] = field(default_factory=list)

    @cached_property
    def place(self) -> int | None:
        return next((at for at, token in enumerate(self.tokens) if token.names), None)

    @property
    def name(self) -> Token | None:
        return None if self.place is None else self.tokens[self.place]

    @property
    def before(self) -> list[Token]:
        return self.tokens[: self.place]

    @property
    def after(self) -> list[Token]:
        """Less an aside, whose words are about something else: "takes apples | to avoid losing points"."""
        after = [] if self.place is None else self.tokens[self.place + 1 :]
        if not after or after[0].words[-1].stem not in _ASIDES or Cue.NUMBER in cues_in(after):
            return after
        is_object = cues_in(self.before) & TELLING or self.links & {Cue.AND, Cue.OR}
        # "Mud to avoid" is no aside.
        return [] if is_object and sum(token.cue is not Cue.FILLER for token in after[1:]) > 1 else after

    @cached_property
    def links(self) -> set[Cue | None]:
        return cues_in(self.joins)

    @cached_property
    def cues(self) -> set[Cue | None]:
        return cues_in(self.tokens)


def cues_in(tokens: Sequence[Token]) -> set[Cue | None]:
    return {token.cue for token in tokens}


def clauses_of(tokens: Sequence[Token]) -> list[Clause]:
    runs = [Clause()]
    for token in tokens:
        if token.cue not in _JOINS:
            runs[-1].tokens.append(token)
        elif runs[-1].tokens:
            runs.append(Clause([token]))
        else:
            runs[-1].joins.append(token)
    return [clause for run in runs if run.tokens for clause in _one_name_each(run)]


def _one_name_each(run: Clause) -> Iterator[Clause]:
    tokens, joins, start = run.tokens, run.joins, 0
    places = [at for at, token in enumerate(tokens) if token.names]
    if places and (start := _remark_length(tokens[: places[0]])):
        yield Clause(joins, tokens[:start])
        joins = []
    for place, following in pairwise(places):
        before, between = tokens[start:place], tokens[place + 1 : following]
        cut = place + 1 + _share_of_first(before, between)
        yield Clause(joins, tokens[start:cut])
        joins, start = [], cut
        # "prefers apples to pears", "apples over pears"
        if between and (between[0].stem in ("over", "abov") or _is_preferred_to(before, between)):
            joins = [Token(between[0].words, Cue.THAN)]
    yield Clause(joins, tokens[start:])


def _remark_length(before: Sequence[Token]) -> int:
    """How many tokens are about something named earlier: "goes round them | to get the apple"."""
    for at in range(1, len(before) - 2):
        verb, pronoun, to = before[at - 1 : at + 2]
        if verb.cue in (Cue.AVOID, Cue.IGNORE) and pronoun.cue in (Cue.THEM, Cue.IT) and to.stem == "to":
            return at + 1
    return 0


def _is_preferred_to(before: Sequence[Token], between: Sequence[Token]) -> bool:
    return between[0].stem == "to" and not cues_in(between) & TELLING and any(t.stem == "prefer" for t in before)


def _share_of_first(before: Sequence[Token], between: Sequence[Token]) -> int:
    """How many of the tokens between two names are about the first: "mud is bad | it likes apples"."""
    is_told = bool(cues_in(before) & (TELLING - DEEDS))
    is_subject = not cues_in(before) & (TELLING | NEGATIONS)
    share = 0
    for at, token in enumerate(between):
        if token.cue in VERDICTS and not is_told:
            share = at + 1
        elif token.cue in TELLING:
            if share or not is_subject or token.cue in DEEDS or (at and between[at - 1].stem == "to"):
                break
            share = at + 1
    return share
