"""Stores what coders read in free responses."""

from collections.abc import Mapping, Sequence

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from assessments import free_response
from assessments.coding import Code, InvalidCode
from studyserver.participants.models import Answer, Participant
from studyserver.scoring.models import Coding, Score, Suggestion

BATCH = 500


def codes_by(coder: User | None, adjudicated: bool) -> QuerySet[Coding]:
    """The codes that saving would replace: the coder's own, or the adjudicated ones, of which a text has one."""
    codings = Coding.objects.filter(adjudicated=adjudicated)
    return codings if adjudicated else codings.filter(coder=coder)


def save_code(answer: Answer, coder: User | None, code: Code, adjudicated: bool = False) -> None:
    """Raises InvalidCode, and stores nothing, if the code contradicts itself or comes too late."""
    free_response.interpret(answer.participant.design.material(answer.task, answer.kind), code)
    store_codes({answer: code}, coder, adjudicated)


@transaction.atomic
def store_codes(checked: Mapping[Answer, Code], coder: User | None, adjudicated: bool = False) -> None:
    everything = sorted(checked, key=lambda answer: answer.participant_id)
    for start in range(0, len(everything), BATCH):
        answers = everything[start : start + BATCH]
        present = lock_for_rescoring([answer.participant_id for answer in answers])
        seen = set(Suggestion.objects.filter(answer__in=answers, shown_to=coder).values_list("pk", flat=True))
        replaced = codes_by(coder, adjudicated).filter(answer__in=answers)
        # Agreement is reported as it was before adjudication, and a settled code must not rest on one that is gone.
        if not adjudicated and (settled := replaced.filter(answer__codings__adjudicated=True).first()):
            raise InvalidCode(
                f"Response r{settled.answer_id} has been adjudicated, so its coders’ codes stay as they are. "
                "A collaborator can correct the adjudicated code."
            )
        replaced.delete()
        Coding.objects.bulk_create(
            Coding(
                answer=answer,
                coder=coder,
                adjudicated=adjudicated,
                code=checked[answer].model_dump(mode="json"),
                saw_suggestion=bool(coder) and answer.pk in seen,
            )
            for answer in answers
            if answer.participant_id in present
        )


def lock_for_rescoring(ids: Sequence[int]) -> set[int]:
    """Drops these people's scores, and returns those who are not erased. Call it in a transaction.

    Scoring and erasure take the same lock, so no score can be stored that misses what this transaction adds.
    """
    present = set(
        Participant.objects.select_for_update().filter(pk__in=ids).order_by("pk").values_list("pk", flat=True)
    )
    Score.objects.filter(participant__in=ids).delete()
    return present
