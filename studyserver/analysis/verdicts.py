"""Puts the tests of the hypotheses into plain words."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from studyserver.analysis.questions import INTERACTION, PREDICTED_SIGN, Question
from studyserver.analysis.results import ALPHA, Outcome, Untestable

FOR, AGAINST, MIXED, UNCLEAR, UNTESTED, FOUND = "for", "against", "mixed", "unclear", "untested", "found"
HEADLINES = {
    FOR: "Supported",
    AGAINST: "Contradicted",
    MIXED: "Mixed",
    UNCLEAR: "Inconclusive",
    UNTESTED: "Not tested",
    FOUND: "Exploratory",
}
# What a negative and a positive estimate mean.
LEADER = ("Policy techniques scored higher", "Feature techniques scored higher")
MEANINGS = {
    INTERACTION: ("Complexity favoured policy", "Complexity favoured feature"),
    "H4": ("Lower at high complexity", "Higher at high complexity"),
}


class Verdict(NamedTuple):
    kind: str
    headline: str
    words: str


def verdict(question: Question, outcome: Outcome, margin: float) -> Verdict:
    """Only a significant result in the predicted direction is support."""
    kind, words = _judge(question.hypothesis, outcome, margin)
    return Verdict(kind, HEADLINES[kind], words)


def _judge(hypothesis: str, outcome: Outcome, margin: float) -> tuple[str, str]:
    if isinstance(outcome, Untestable):
        return UNTESTED, outcome.reason
    if hypothesis == "H3":
        if outcome.is_significant:
            return FOR, f"Equivalent within ±{margin:g}"
        if outcome.interval and (outcome.interval[0] > margin or outcome.interval[1] < -margin):
            return AGAINST, f"The gap changed by more than {margin:g}"
        return UNCLEAR, f"Not shown to be within ±{margin:g}"
    if not outcome.is_significant:
        return UNCLEAR, "Not significant after adjustment" if outcome.p < ALPHA else "No significant difference"
    words = MEANINGS.get(hypothesis, LEADER)[outcome.statistic > 0]
    if hypothesis not in PREDICTED_SIGN:
        return FOUND, words
    return FOR if outcome.statistic * PREDICTED_SIGN[hypothesis] > 0 else AGAINST, words


def tally(verdicts: Sequence[Verdict]) -> str:
    kinds = Counter(each.kind for each in verdicts)
    said = {FOR: "as predicted", AGAINST: "opposite", UNCLEAR: "inconclusive", UNTESTED: "not run"}
    return ", ".join(f"{kinds[kind]} {words}" for kind, words in said.items() if kinds[kind])


def overall(verdicts: Sequence[Verdict]) -> Verdict:
    """A hypothesis with several tests is supported only if every one of them supports it."""
    kinds, total = Counter(each.kind for each in verdicts), len(verdicts)
    if total == 1:
        return verdicts[0]._replace(words=verdicts[0].words.removesuffix(".") + ".")
    if kinds[UNTESTED] == total:
        return verdicts[0]
    words = f"Tests: {tally(verdicts)}."
    if kinds[FOR] and kinds[AGAINST]:
        return Verdict(MIXED, HEADLINES[MIXED], words)
    for kind in FOR, AGAINST:
        if kinds[kind] == total:
            return Verdict(kind, HEADLINES[kind], words)
        if kinds[kind]:
            return Verdict(MIXED, f"Partly {HEADLINES[kind].lower()}", words)
    return Verdict(UNCLEAR, HEADLINES[UNCLEAR], words)
