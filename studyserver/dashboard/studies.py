"""The list of studies."""

from typing import Any

from django.db.models import Count
from django.http import HttpRequest

from studyserver.coding.queue import uncoded
from studyserver.dashboard.access import roles_of, user_of
from studyserver.dashboard.lifecycle import Standing
from studyserver.participants.models import participants_of
from studyserver.studies.models import Role


def cards(request: HttpRequest) -> list[dict[str, Any]]:
    return [
        {
            "study": study,
            "standing": Standing(study),
            "is_coder": role == Role.CODER,
            "uncoded": uncoded(study).count(),
            **participants_of(study).aggregate(started=Count("pk"), finished=Count("finished_at")),
        }
        for study, role in roles_of(user_of(request)).items()
    ]
