"""Puts each participant in the least-filled condition."""

from django.db.models import Count

from domains.seeding import derive_seed
from studyserver.participants.models import Participant
from studyserver.studies.design import design_of
from studyserver.studies.models import Version


def least_filled_condition(participant: Participant) -> str:
    """Call this in the transaction that stores the result. Each simulated responder has its own counts."""
    # Arrivals queue on the version's row. SQLite ignores the lock, having let in only one writer anyway.
    Version.objects.select_for_update(no_key=True).only("pk").get(pk=participant.version_id)
    peers = Participant.objects.filter(version=participant.version_id, responder=participant.responder)
    filled = dict(peers.exclude(condition="").values_list("condition").annotate(Count("pk")))
    design, arrival = design_of(participant.version_id), sum(filled.values())
    return min(
        design.conditions, key=lambda name: (filled.get(name, 0), derive_seed(design.spec["seed"], arrival, name))
    )
