"""What became of the people in each condition."""

from collections import Counter, defaultdict

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from studyserver.participants.models import Erasure, Outcome, Participant
from studyserver.participants.places import Cell
from studyserver.studies.models import Version

UNASSIGNED = ""


def fates_by_cell(people: QuerySet[Participant], erasures: QuerySet[Erasure]) -> dict[Cell, Counter[str]]:
    """By group and first condition, how many have each status. `excluded` and `kept` divide those who completed."""
    counts: dict[Cell, Counter[str]] = defaultdict(Counter)
    alike = people.values_list("group", "condition", "outcome", "excluded")
    for group, condition, outcome, excluded, total, expired in alike.annotate(
        all=Count("pk"), expired=Count("pk", filter=Q(expires_at__lt=timezone.now()))
    ):
        statuses = {outcome: total} if outcome else {"timed_out": expired, "in_progress": total - expired}
        if outcome == Outcome.COMPLETED:
            statuses["excluded" if excluded else "kept"] = total
        counts[group, condition].update(statuses, began=total)
    for group, condition, total in erasures.values_list("group", "condition").annotate(Count("pk")):
        counts[group, condition].update(began=total, erased=total)
    return dict(counts)


def attrition(version: Version, responder: str) -> dict[str, Counter[str]]:
    """The same for one version, by condition alone."""
    counts = defaultdict(Counter[str], {condition["name"]: Counter() for condition in version.spec["conditions"]})
    people, erasures = version.participants.filter(responder=responder), version.erasures.filter(responder=responder)
    for (_, condition), fates in fates_by_cell(people, erasures).items():
        counts[condition].update(fates)
    return dict(counts)
