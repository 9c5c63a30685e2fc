"""A participant's demonstration beside the best one. The page asks for each as it comes into view."""

from django.http import HttpRequest, JsonResponse
from django.shortcuts import get_object_or_404

from domains import get_domain
from domains.footage import clip
from studyserver.participants.models import Answer
from studyserver.studies.models import Study
from studyserver.studies.words import BROWSER


def replay(request: HttpRequest, study: Study, code: str, position: int) -> JsonResponse:
    person = {"participant__version__study": study, "participant__code": code}
    answer = get_object_or_404(Answer, **person, position=position, kind="demonstration")
    design = answer.participant.design
    private = design.material(answer.task, answer.kind).private
    domain, scenario = get_domain(private["domain"]), private["scenarios"][answer.value["scenario"]]
    routes = (answer.value["actions"], scenario["best_actions"])
    return JsonResponse(
        {
            "world": design.material(answer.task, "introduction").shown["world"],
            "words": BROWSER,
            "clips": [clip(domain, scenario["seed"], actions) for actions in routes],
        }
    )
