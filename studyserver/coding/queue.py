"""Which free responses wait for whom, and in what order."""

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q, QuerySet

from studyserver.coding.readings import refresh_readings
from studyserver.participants.models import Answer, participants_of
from studyserver.scoring.models import Coding
from studyserver.studies.models import Study

NEW, SECOND, DISPUTED = PILES = ("new", "second", "disputed")
MEANING = ("reading__stances", "reading__ranking", "reading__unlisted", "reading__fr")
CODES = Coding.objects.filter(answer=OuterRef("pk"))


def free_responses(study: Study) -> QuerySet[Answer]:
    """Those of real people, by task. Their random codes set the order, so it says nothing of their conditions."""
    answers = Answer.objects.filter(participant__in=participants_of(study), kind="free_response")
    return answers.order_by("task", "participant__code")


def uncoded(study: Study) -> QuerySet[Answer]:
    return free_responses(study).filter(~Exists(CODES))


def waiting(study: Study, pile: str, coder: User) -> QuerySet[Answer]:
    """What nobody has coded; what only others have; or what coders read differently and nobody has settled."""
    if pile == NEW:
        return uncoded(study)
    if pile == SECOND:
        return free_responses(study).filter(Exists(CODES), ~Exists(CODES.filter(coder=coder)))
    refresh_readings()
    others = Coding.objects.filter(answer=OuterRef("answer"), pk__gt=OuterRef("pk"), reading__isnull=False)
    unlike = others.exclude(**{field: OuterRef(field) for field in MEANING})
    is_disputed = Exists(CODES.filter(Exists(unlike), reading__isnull=False))
    return free_responses(study).filter(is_disputed, ~Exists(CODES.filter(adjudicated=True)))


def following(answers: QuerySet[Answer], answer: Answer) -> int | None:
    """The next after this one. At the end it starts again, with those that were skipped."""
    later = Q(task__gt=answer.task) | Q(task=answer.task, participant__code__gt=answer.participant.code)
    ids = answers.values_list("pk", flat=True)
    return ids.filter(later).first() or ids.first()
