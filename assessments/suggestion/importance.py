"""Which things a text says are more important than which."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, pairwise, product

from assessments.coding import Pair, Stance
from assessments.suggestion.clauses import COMPARING, Clause, cues_in
from assessments.suggestion.cues import Cue
from assessments.suggestion.stances import number_in
from assessments.suggestion.statement import Statement

Meanings = Mapping[Statement, Sequence[str]]
"""The terms that each statement is about, in the order of the text."""
_LEVELS = {Cue.LEAST: -2, Cue.MOST: 1, Cue.BEST: 1, Cue.WORST: 1, Cue.LITTLE: -1}


def stated_pairs(meanings: Meanings, clauses: Sequence[Clause], stances: Mapping[str, Stance]) -> Iterator[Pair]:
    """The surest first. They may contradict each other."""
    yield from _by_number(meanings)
    yield from _by_comparison(meanings)
    yield from _by_ranking(meanings, clauses)
    yield from _by_degree(meanings, stances)


def consistent(pairs: Iterable[Pair], members: Mapping[str, frozenset[str]]) -> list[Pair]:
    """Leaves out each pair that the earlier ones imply or contradict. `members` has the terms that may be compared."""
    below: dict[str, set[str]] = defaultdict(set)
    kept = []
    for more, less in dict.fromkeys(pairs):
        if more not in members or less not in members or members[more] & members[less]:
            continue
        lower = set(members[less]).union(*(below[each] for each in members[less]))
        if lower & members[more] or all(members[less] <= below[each] for each in members[more]):
            continue
        kept.append((more, less))
        for each, under in below.items():
            if under & members[more]:
                below[each] = under | lower
        for each in members[more]:
            below[each] |= lower
    return kept


def _by_number(meanings: Meanings) -> Iterator[Pair]:
    sizes = {term: abs(size) for each, terms in meanings.items() if (size := number_in(each.tokens)) for term in terms}
    return _descending(sizes)


def _descending(sizes: Mapping[str, float]) -> Iterator[Pair]:
    tiers = [[term for term in sizes if sizes[term] == size] for size in sorted(set(sizes.values()), reverse=True)]
    return (pair for upper, lower in pairwise(tiers) for pair in product(upper, lower))


def _by_comparison(meanings: Meanings) -> Iterator[Pair]:
    for first, second in pairwise(meanings):
        links, cues = second.clause.links, cues_in(first.clause.tokens)
        own = {token.stem for token in second.clause.after}
        is_sequel = Cue.THEN in links and first.view.stance == second.view.stance
        if links & COMPARING or is_sequel:
            is_reversed = Cue.UNDER in links or (Cue.THAN in links and Cue.LESS in cues)
        elif "more" in own and Cue.BUT in links:  # "apples are good but pears are worth more"
            is_reversed = True
        elif Cue.LESS in cues_in(second.clause.after) and Cue.THAN not in second.clause.cues:
            is_reversed = False
        else:
            continue
        upper, lower = ([term for each in side.group for term in meanings.get(each, ())] for side in (first, second))
        yield from product(lower, upper) if is_reversed else product(upper, lower)


def _by_ranking(meanings: Meanings, clauses: Sequence[Clause]) -> Iterator[Pair]:
    """A list is in order if it says so or is numbered."""
    openings = (token for each in clauses for token in (*each.joins, *each.tokens))
    start = next((token.span[0] for token in openings if token.cue in (Cue.RANKED, Cue.NUMBERED)), None)
    ranks: dict[str, float] = {}
    rank = 0
    for statement, terms in meanings.items():
        if start is not None and statement.name.span[0] > start:
            rank -= not statement.clause.links or not statement.clause.links <= {Cue.AND, Cue.OR}
            ranks |= {term: rank for term in terms if term not in ranks}
    return (
        (a, b)
        for a, b in sorted(combinations(ranks, 2), key=lambda p: ranks[p[0]] - ranks[p[1]])
        if ranks[a] > ranks[b]
    )


def _by_degree(meanings: Meanings, stances: Mapping[str, Stance]) -> Iterator[Pair]:
    levels: dict[str, int] = {}
    overall: set[str] = set()
    for statement, terms in meanings.items():
        cues = cues_in(statement.tokens)
        level = next((level for cue, level in _LEVELS.items() if cue in cues), 0)
        levels |= {term: level for term in terms if not levels.get(term)}
        if Cue.MATTER in cues and level:
            overall.update(terms)
    # "The worst" is only the worst of the bad, but "most important" is above everything.
    for a, b in product(levels, repeat=2):
        if levels[a] > levels[b] and (stances[a] == stances[b] or a in overall or b in overall):
            yield a, b
