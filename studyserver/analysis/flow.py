"""The participant-flow table: everyone who consented, down to those who are analysed."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from studyserver.analysis.selection import Selection
from studyserver.participants.exclusion import reason_for
from studyserver.participants.models import Outcome
from studyserver.scoring.attrition import UNASSIGNED, attrition

LOSSES = {
    Outcome.SCREENED_OUT.value: "Screened out",
    Outcome.FAILED_COMPREHENSION.value: "Failed the comprehension check",
    Outcome.STUDY_FULL.value: "Found the study full",
    "stopped": "Stopped",
    "timed_out": "Timed out",
    "erased": "Had their data erased",
    "in_progress": "Still in progress",
}


class Stage(NamedTuple):
    label: str
    level: str
    """`total`, `loss` (taken from the total above it) or `reason` (a part of the loss above it)."""
    counts: list[int]
    """One for each column, and then their sum."""


@dataclass(frozen=True)
class Flow:
    columns: list[str]
    stages: list[Stage]
    totals: Counter[str]


def participant_flow(selection: Selection) -> Flow:
    fates = defaultdict(Counter[str], {condition["name"]: Counter() for condition in selection.spec["conditions"]})
    for version in selection.versions:
        for condition, counts in attrition(version, selection.responder).items():
            fates[condition].update(counts)
    reasons: dict[str, Counter[str]] = defaultdict(Counter)
    excluded = selection.everyone.filter(outcome=Outcome.COMPLETED, excluded=True)
    for person in excluded.only("condition", "excluded", "review", "flags", "version", "swapped"):
        # A report is passed on, and a reason that a researcher typed may name someone.
        rules = reason_for(person).replace(" ", ", ")
        why = "By a researcher, for a reason in the log" if person.review else f"By the study’s rules: {rules}"
        reasons[why][person.condition] += 1

    def stage(label: str, level: str, counts: list[int]) -> Stage:
        return Stage(label, level, [*counts, sum(counts)])

    def of(fate: str) -> list[int]:
        return [counts[fate] for counts in fates.values()]

    stages = [
        stage("Consented", "total", of("began")),
        *(stage(label, "loss", of(fate)) for fate, label in LOSSES.items() if any(of(fate))),
        stage("Completed", "total", of("completed")),
        stage("Excluded", "loss", of("excluded")),
        *(stage(why, "reason", [reasons[why][name] for name in fates]) for why in sorted(reasons)),
        stage("Analysed", "total", of("kept")),
    ]
    columns = ["Not assigned" if name == UNASSIGNED else name for name in fates]
    return Flow(columns, stages, sum(fates.values(), Counter()))
