"""The choice among real people, test runs and each kind of simulated one, which are never mixed."""

from typing import Any

from django.db.models import Count, QuerySet
from django.http import HttpRequest

from studyserver.participants.models import HUMAN, Participant, kind_of


def choose_responder(request: HttpRequest, everyone: QuerySet[Participant]) -> dict[str, Any]:
    """The context of dashboard/responders.html."""
    counts = {HUMAN: 0} | dict(everyone.values_list("responder").annotate(Count("pk")).order_by("responder"))
    responder = request.GET.get("responder", HUMAN)
    responder = responder if responder in counts else HUMAN
    return {"responders": counts, "responder": responder, "kind": kind_of(responder)}
