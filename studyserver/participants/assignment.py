"""Puts each participant in the least-filled condition."""

from collections import Counter

from django.db.models import Count

from domains.seeding import derive_seed
from studyserver.participants.models import Participant
from studyserver.studies.design import design_of
from studyserver.studies.models import Version


def least_filled_condition(participant: Participant) -> str:
    """Call this in the transaction that stores the result. Each simulated responder has its own counts.

    Ties within the version go by the whole study, so that editing it while recruiting favours no condition.
    """
    # Arrivals queue on the version's row. SQLite ignores the lock, having let in only one writer anyway.
    own = Version.objects.select_for_update(no_key=True).only("study").get(pk=participant.version_id)
    peers = Participant.objects.filter(version__study=own.study_id, responder=participant.responder)
    in_version, in_study = Counter[str](), Counter[str]()
    for version, name, count in peers.exclude(condition="").values_list("version", "condition").annotate(Count("pk")):
        in_study[name] += count
        if version == own.pk:
            in_version[name] = count
    design = design_of(own.pk)
    return min(
        design.conditions,
        key=lambda name: (in_version[name], in_study[name], derive_seed(design.spec["seed"], in_study.total(), name)),
    )
