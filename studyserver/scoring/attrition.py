"""What became of the people in each condition."""

from collections import Counter, defaultdict

from django.db.models import Count, QuerySet

from studyserver.participants.models import Erasure, Outcome, Participant, current_status
from studyserver.participants.places import Cell
from studyserver.studies.models import Version

UNASSIGNED = ""


def fates_by_cell(people: QuerySet[Participant], erasures: QuerySet[Erasure]) -> dict[Cell, Counter[str]]:
    """By group and first condition, how many have each status. `excluded` and `kept` divide those who completed."""
    counts: dict[Cell, Counter[str]] = defaultdict(Counter)
    alike = people.annotate(fate=current_status()).values_list("group", "condition", "fate", "excluded")
    for group, condition, status, excluded, total in alike.annotate(Count("pk")):
        counts[group, condition].update({status: total, "began": total})
        if status == Outcome.COMPLETED:
            counts[group, condition]["excluded" if excluded else "kept"] += total
    for group, condition, outcome, total in erasures.values_list("group", "condition", "outcome").annotate(Count("pk")):
        counts[group, condition].update(began=total, erased=total, erased_midway=total * (outcome == Outcome.STOPPED))
    return dict(counts)


def attrition(version: Version, responder: str) -> dict[str, Counter[str]]:
    """The same for one version, by condition alone."""
    counts = defaultdict(Counter[str], {condition["name"]: Counter() for condition in version.spec["conditions"]})
    people, erasures = version.participants.filter(responder=responder), version.erasures.filter(responder=responder)
    for (_, condition), fates in fates_by_cell(people, erasures).items():
        counts[condition].update(fates)
    return dict(counts)
