"""What became of the people in each condition."""

from collections import Counter, defaultdict

from django.db.models import Count, Q
from django.utils import timezone

from studyserver.participants.models import Outcome
from studyserver.studies.models import Version

UNASSIGNED = ""


def attrition(version: Version, responder: str) -> dict[str, Counter[str]]:
    """By the first task's condition, how many have each status. `excluded` and `kept` divide those who completed."""
    counts = defaultdict(Counter[str], {condition["name"]: Counter() for condition in version.spec["conditions"]})
    people = version.participants.filter(responder=responder).values_list("condition", "outcome", "excluded")
    for condition, outcome, excluded, total, expired in people.annotate(
        all=Count("pk"), expired=Count("pk", filter=Q(expires_at__lt=timezone.now()))
    ):
        statuses = {outcome: total} if outcome else {"timed_out": expired, "in_progress": total - expired}
        if outcome == Outcome.COMPLETED:
            statuses["excluded" if excluded else "kept"] = total
        counts[condition].update(statuses, began=total)
    for condition, total in version.erasures.filter(responder=responder).values_list("condition").annotate(Count("pk")):
        counts[condition].update(began=total, erased=total)
    return dict(counts)
