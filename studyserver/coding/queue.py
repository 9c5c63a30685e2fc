"""Which free responses wait for whom, and in what order."""

from django.contrib.auth.models import User
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from domains.seeding import derive_seed
from studyserver.coding.readings import refresh_readings
from studyserver.participants.models import Answer, participants_of
from studyserver.scoring.models import Coding
from studyserver.studies.models import Study

NEW, SECOND, DISPUTED = PILES = ("new", "second", "disputed")
MEANING = ("reading__stances", "reading__ranking", "reading__unlisted", "reading__fr")
PRIME = 2**31 - 1
CODES = Coding.objects.filter(answer=OuterRef("pk"))


def free_responses(study: Study) -> QuerySet[Answer]:
    """Those of real people, by task. Their random codes set the order, so it says nothing of their conditions."""
    answers = Answer.objects.filter(participant__in=participants_of(study), kind="free_response")
    return answers.order_by("task", "participant__code")


def uncoded(study: Study) -> QuerySet[Answer]:
    return free_responses(study).filter(~Exists(CODES))


def disputed(study: Study) -> QuerySet[Answer]:
    """Those that coders read differently, and nobody has settled."""
    refresh_readings()
    others = Coding.objects.filter(answer=OuterRef("answer"), pk__gt=OuterRef("pk"), reading__isnull=False)
    unlike = others.exclude(**{field: OuterRef(field) for field in MEANING})
    is_disputed = Exists(CODES.filter(Exists(unlike), reading__isnull=False))
    return free_responses(study).filter(is_disputed, ~Exists(CODES.filter(adjudicated=True)))


def waiting(study: Study, pile: str, coder: User) -> QuerySet[Answer]:
    """What nobody has coded, what only others have, or what is disputed."""
    if pile == SECOND:
        return free_responses(study).filter(Exists(CODES), ~Exists(CODES.filter(coder=coder)))
    return uncoded(study) if pile == NEW else disputed(study)


def following(answers: QuerySet[Answer], coder: User, answer: Answer | None = None) -> int | None:
    """The first, or the next after this one. At the end it starts again, with those that were skipped.

    Each coder has a shuffle of their own, so that two who work at once seldom take the same text.
    """
    factor = derive_seed("queue", coder.pk) % (PRIME - 1) + 1
    shuffled = answers.alias(turn=F("participant__seed") % PRIME * factor % PRIME)
    ids = shuffled.order_by("task", "turn", "pk").values_list("pk", flat=True)
    if not answer:
        return ids.first()
    turn = answer.participant.seed % PRIME * factor % PRIME
    later = Q(task__gt=answer.task) | Q(task=answer.task) & (Q(turn__gt=turn) | Q(turn=turn, pk__gt=answer.pk))
    return ids.filter(later).first() or ids.first()
