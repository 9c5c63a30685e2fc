"""Agreement among a study's coders, on their own codes and never on adjudicated ones."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np
from django.db.models import QuerySet

from assessments.agreement import Kappa, cohens_kappa, krippendorffs_alpha
from studyserver.coding.readings import DIGITS, refresh_readings
from studyserver.participants.models import Answer, Participant


class Read(NamedTuple):
    coder: str
    saw_suggestion: bool
    stances: str
    ranking: str
    fr: float


class CoderPair(NamedTuple):
    first: str
    second: str
    texts: int
    stances: Kappa | None
    ranking: Kappa | None


@dataclass(frozen=True)
class Agreement:
    coded_by: dict[str, int]
    texts: int
    """Those with two codes or more. The figures rest on these alone."""
    both_prompted: int
    """Those of them for which more than one coder saw the suggestion."""
    stances: float | None
    ranking: float | None
    fr: float | None
    """With `stances` and `ranking`, Krippendorff's alpha."""
    pairs: list[CoderPair]


def agreement_of(participants: QuerySet[Participant]) -> Agreement:
    refresh_readings()
    columns: tuple[str, ...] = ("codings__coder__username", "codings__saw_suggestion")
    columns += tuple(f"codings__reading__{field}" for field in ("stances", "ranking", "fr"))
    read = Answer.objects.filter(participant__in=participants, kind="free_response", codings__reading__isnull=False)
    by_answer: dict[int, list[Read]] = defaultdict(list)
    for row in read.values_list("pk", *columns):
        by_answer[row[0]].append(Read._make(row[1:]))
    texts = [sorted(reads) for reads in by_answer.values() if len(reads) > 1]
    shared: dict[tuple[str, str], list[tuple[Read, Read]]] = defaultdict(list)
    for reads in texts:
        for first, second in combinations(reads, 2):
            shared[first.coder, second.coder].append((first, second))
    scores = [read.fr for reads in texts for read in reads]
    return Agreement(
        coded_by=dict(sorted(Counter(read.coder for reads in by_answer.values() for read in reads).items())),
        texts=len(texts),
        both_prompted=sum(sum(read.saw_suggestion for read in reads) > 1 for reads in texts),
        stances=_alpha(texts, "stances"),
        ranking=_alpha(texts, "ranking"),
        fr=krippendorffs_alpha([at for at, reads in enumerate(texts) for _ in reads], scores, "interval"),
        pairs=[
            CoderPair(*coders, len(both), _kappa(both, "stances"), _kappa(both, "ranking"))
            for coders, both in sorted(shared.items())
        ],
    )


def _digits(reads: Iterable[Read], aspect: str) -> np.ndarray:
    return np.frombuffer("".join([getattr(read, aspect) for read in reads]).encode(), np.uint8) - ord("0")


def _kappa(both: Sequence[tuple[Read, Read]], aspect: str) -> Kappa | None:
    first, second = (_digits(side, aspect) for side in zip(*both, strict=True))
    return cohens_kappa(np.bincount(first * len(DIGITS) + second, minlength=len(DIGITS) ** 2).reshape(len(DIGITS), -1))


def _alpha(texts: Sequence[Sequence[Read]], aspect: str) -> float | None:
    """A unit is one digit of one text."""
    widths = np.array([len(getattr(reads[0], aspect)) for reads in texts], dtype=np.intp)
    coders = np.array([len(reads) for reads in texts], dtype=np.intp)
    first_unit, lengths = np.repeat(widths.cumsum() - widths, coders), np.repeat(widths, coders)
    units = np.arange(lengths.sum()) + np.repeat(first_unit - (lengths.cumsum() - lengths), lengths)
    return krippendorffs_alpha(units, _digits((read for reads in texts for read in reads), aspect))
