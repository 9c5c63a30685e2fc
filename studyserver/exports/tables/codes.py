"""What coders and the model read in the free responses."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from assessments import free_response
from assessments.coding import Stance
from domains.material import Json
from studyserver.exports.batch import Batch, Given
from studyserver.exports.columns import OF_A_STEP, Column, iso
from studyserver.exports.table import Row, Table

SOURCES = CODER, ADJUDICATED, MODEL, SIMULATED = "coder", "adjudicated", "model-labelled", "simulated"
OF_A_CODE = (
    *OF_A_STEP,
    Column("code", "label", "Tells the codes of one response apart: the coder's alias, or else the source."),
    Column("source", "label", "Who made the code. Simulated participants code their own text.", levels=SOURCES),
)


class Reading(NamedTuple):
    given: Given
    source: str
    code: Json
    coder: str | None = None
    method: str | None = None
    saw_suggestion: bool | None = None
    saved_at: str | None = None

    @property
    def place(self) -> Row:
        """The values of OF_A_CODE."""
        return *self.given.place, self.coder if self.source == CODER else self.source, self.source


def alias(account: int) -> str:
    """It stays the same from one export to the next, and names no one."""
    return f"coder-{account}"


def _readings(batch: Batch) -> list[Reading]:
    texts = {given.pk: given for given in batch.answers("free_response")}
    readings: dict[int, list[Reading]] = {pk: [] for pk in texts}
    for answer, code, account, adjudicated, saw, saved in batch.codings:
        source, coder = ADJUDICATED if adjudicated else CODER if account else SIMULATED, account and alias(account)
        readings[answer].append(Reading(texts[answer], source, code, coder, None, saw, iso(saved)))
    for answer, code, method in batch.suggestions:
        readings[answer].append(Reading(texts[answer], MODEL, code, method=method))
    return [reading for each in readings.values() for reading in each]


def _codes(batch: Batch) -> Iterator[Row]:
    for reading in _readings(batch):
        given, _, code, *provenance = reading
        scored = free_response.score(given.design.material(given.task, given.kind), [{"codes": [code]}])
        sizes = len(code.get("stances", ())), len(set(map(tuple, code.get("more_important", ()))))
        yield *reading.place, *provenance, *sizes, scored["fr"]


def _stances(batch: Batch) -> Iterator[Row]:
    for reading in _readings(batch):
        known = reading.given.design.material(reading.given.task, "free_response").private
        kinds = {each["id"]: kind for kind in ("feature", "concept") for each in known[f"{kind}s"]}
        for factor, stance in sorted(reading.code.get("stances", {}).items()):
            yield *reading.place, factor, kinds.get(factor, "other"), stance


def _comparisons(batch: Batch) -> Iterator[Row]:
    for reading in _readings(batch):
        for pair in sorted(set(map(tuple, reading.code.get("more_important", ())))):
            yield *reading.place, *pair


CODES = Table(
    "codes",
    "Codes",
    "A row for each code of a free response, even an empty one: each coder's, the adjudicated and the model-labelled.",
    ("participant", "task", "code"),
    (
        *OF_A_CODE,
        Column("coder", "label", "The alias of whoever coded or adjudicated."),
        Column("method", "label", "What made a model-labelled code."),
        Column("saw_suggestion", "boolean", "Whether the coder was shown the model-labelled code."),
        Column("saved_at", "time", "When the coder saved it."),
        Column("stance_count", "integer", "Its rows in stances. With 0, the response was read and nothing was found."),
        Column("comparison_count", "integer", "Its rows in comparisons."),
        Column("overlap", "number", "The FR that this code alone would give.", span=(0, 1)),
    ),
    _codes,
)
STANCES = Table(
    "stances",
    "Coded stances",
    "A row for each thing that a code finds in a free response, with what the agent is said to think of it.",
    ("participant", "task", "code", "factor"),
    (
        *OF_A_CODE,
        Column("factor", "text", "The id of a feature or concept, or the coder's name for something else."),
        Column("factor_kind", "label", "Which of those it is.", levels=("feature", "concept", "other")),
        Column("stance", "label", "What the agent is said to do about it.", levels=get_args(Stance)),
    ),
    _stances,
)
COMPARISONS = Table(
    "comparisons",
    "Coded comparisons",
    "A row for each statement in a code that one thing matters more than another.",
    ("participant", "task", "code", "more_important", "less_important"),
    (
        *OF_A_CODE,
        Column("more_important", "text", "The factor that is said to matter more."),
        Column("less_important", "text", "The factor that is said to matter less."),
    ),
    _comparisons,
)
