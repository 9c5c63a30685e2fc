"""What a study file may say. The JSON Schema is generated from these declarations."""

import hashlib
import json
from typing import TYPE_CHECKING, Annotated, Any, Literal, Union

from pydantic import BeforeValidator, Field, ValidationError, create_model, model_validator

from assessments import feature_selection
from assessments.rover import least_viewing_seconds
from domains import Domain
from domains.material import ANY_CASE, Json, Options, PreparationError
from explanations import TECHNIQUES
from studyserver.studies import factors
from studyserver.studies.fields import Problem, Slug, Text, refuse_repeats, unknown
from studyserver.studies.questionspec import Questionnaire, checks_in, frozen_questionnaires
from studyserver.studies.recruitspec import RecruitmentSpec
from studyserver.studies.rulespec import BonusSpec, Flag, QualitySpec
from studyserver.studies.taskspec import Sections, TaskSpec
from studyserver.studies.wording import DEFAULTS, catalogue, check_wording

Pages = Annotated[
    list[Annotated[Text, Field(min_length=1)]],
    BeforeValidator(lambda pages: [pages] if isinstance(pages, str) else pages, json_schema_input_type=str | list[str]),
]


class ConditionSpec(Options):
    """A technique, with its own options beside these two."""

    technique: str
    name: Slug | None = None
    """Names the condition in the export. The default is the technique. Participants never see it."""

    def options(self) -> Json:
        return self.model_dump(exclude={"technique", "name"})


def _spelled_out(condition: Any) -> Any:
    """`- direct` is short for `- technique: direct`."""
    condition = {"technique": condition} if isinstance(condition, str) else condition
    if not isinstance(condition, dict) or "technique" not in condition:
        raise Problem("A condition needs a technique. Write it as `- direct` or `- technique: direct`.")
    if (technique := str(condition["technique"]).lower()) not in TECHNIQUES:
        raise Problem(unknown("technique", technique, TECHNIQUES), "technique")
    return condition | {"technique": technique}


if TYPE_CHECKING:
    Condition = ConditionSpec
else:
    _models = [
        create_model(f"{name.title()}Condition", __base__=(ConditionSpec, kind.Options), technique=(Literal[name], ...))
        for name, kind in TECHNIQUES.items()
    ]
    _in_full = Annotated[Union[*_models], Field(discriminator="technique")]
    Condition = Annotated[
        _in_full, BeforeValidator(_spelled_out, json_schema_input_type=_in_full | Literal[*TECHNIQUES])
    ]


class StudySpec(Sections, feature_selection.Options):
    """A Rewardlab study file."""

    id: Slug
    """Names the study in commands and in its link, /s/ID/."""
    title: Text = Field(min_length=1, max_length=200)
    """The heading that participants see."""
    consent: Text = Field(min_length=1)
    """The consent form, in Markdown."""
    instructions: Pages = Field([], max_length=20)
    """A page of Markdown that follows consent, or a list of pages."""
    debrief: Text = ""
    """What participants read at the end, in Markdown."""
    seed: int = Field(0, ge=0, le=2**32)
    """Fixes the maps, the questions and the tie-breaks of assignment."""
    conditions: list[Condition] = Field(min_length=1, max_length=50)
    """The explanations that are compared."""
    tasks: list[TaskSpec] = Field(min_length=1, max_length=12)
    """Their order is counterbalanced."""
    between: list[Annotated[factors.Factor, ANY_CASE]] = ["technique"]
    """The factors of which each participant meets one level. The others vary within participants."""
    contrasts: list[factors.ContrastSpec] | None = Field(None, max_length=100)
    """The default is every two tasks that differ on one axis."""
    tasks_per_person: int | None = Field(None, ge=1)
    """Gives each participant only so many of the tasks."""
    keep_explanation: bool = False
    """Whether participants can look at the explanation again during the assessments."""
    questionnaires: list[Questionnaire] = Field([], max_length=30)
    phones: bool = True
    """Whether people may take part on a phone or tablet."""
    recruitment: RecruitmentSpec = RecruitmentSpec()
    bonus: BonusSpec | None = None
    quality: QualitySpec = QualitySpec()
    exclude: list[Flag] = []
    """The flags that leave someone out of the analysis. They are still paid."""
    language: str = Field("en", pattern=r"^[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*$", max_length=35)
    """The language of the texts, such as de or pt-BR, for screen readers and the direction of writing."""
    wording: dict[str, Annotated[Text, Field(min_length=1, max_length=2000)]] = {}
    """Replaces built-in texts, by the names that `rewardlab wording` lists."""

    @model_validator(mode="after")
    def _content_is_usable(self) -> "StudySpec":
        check_wording(self.wording, [task.task() for task in self.tasks])
        items = [item for questionnaire in self._content()["questionnaires"] for item in questionnaire["items"]]
        if "inattentive" in self.exclude and "expected" not in checks_in(items):
            raise Problem("No item is an attention check. Add `attention_check: true` to a questionnaire.", "exclude")
        return self

    @model_validator(mode="after")
    def _parts_agree(self) -> "StudySpec":
        refuse_repeats("conditions", "name", [condition.name or condition.technique for condition in self.conditions])
        refuse_repeats("tasks", "id", [task.id for task in self.tasks])
        for index, condition in enumerate(self.conditions):
            for task in self.tasks:
                try:
                    condition.check(task.task())
                except PreparationError as refusal:
                    raise Problem(str(refusal), "conditions", index, "count") from refusal
        for index, task in enumerate(self.tasks):
            try:
                most = task.sections(self)["viewing"]["max_seconds"]
            except ValidationError as clash:
                cause = clash.errors()[0]
                raise Problem(
                    f"With the study's settings, {cause['ctx']['error']}", "tasks", index, *cause["loc"]
                ) from clash
            if task.rover and most and most < (needed := least_viewing_seconds(task.rover)):
                message = f"This rover may not be in danger within {most:g} seconds. Raise `max_seconds` to {needed:g}."
                raise Problem(message, "tasks", index, "rover")
            if (task.rover or most) and self.keep_explanation:
                raise Problem(
                    f"An explanation that is kept would undo the rover or time limit of “{task.id}”. Remove one.",
                    "keep_explanation",
                )
        fewest = min(map(len, self._factors()["groups"].values()))
        if (self.tasks_per_person or 0) > fewest:
            raise Problem(
                f"Some participants have only {fewest} to pick from. Lower `tasks_per_person`.", "tasks_per_person"
            )
        return self

    def _factors(self) -> Json:
        levels = {task.id: task.levels() for task in self.tasks}
        contrasts = factors.contrasts(levels, self.contrasts)
        return {
            "between": sorted(set(self.between)),
            "contrasts": contrasts,
            "groups": factors.groups(list(levels), contrasts, self.between),
            "partners": factors.partners(self.tasks, levels),
        }

    def _content(self) -> Json:
        words = {name: self.wording.get(name, english) for name, english in DEFAULTS.items()}
        agreed_to = f"{self.consent}\n{words['consent_agree']}"
        return {
            **self.model_dump(include={"title", "consent", "instructions", "debrief", "language"}),
            "consent_version": f"sha256-{hashlib.sha256(agreed_to.encode()).hexdigest()[:12]}",
            "questionnaires": frozen_questionnaires(self.questionnaires, words),
            "words": words,
        }

    def domains(self) -> list[Domain[Any]]:
        return [task.task().domain for task in self.tasks]

    def describe(self) -> str:
        counts = (("condition", len(self.conditions)), ("task", len(self.tasks)))
        return f"{self.id}, titled “{self.title}”, with " + " and ".join(
            f"{n} {noun}{'s' * (n != 1)}" for noun, n in counts
        )

    def wording_in_full(self) -> str:
        """A `wording` section with every text as it now stands. A JSON string is also a YAML one."""
        texts = catalogue([task.task() for task in self.tasks]) | self.wording
        lines = (f"  {name}: {json.dumps(text, ensure_ascii=False)}" for name, text in texts.items())
        return "\n".join(["wording:", *lines])

    def frozen(self) -> Json:
        """The study with every default and named reward spelled out, so that no later release can change it.

        Recruitment is left out, since more places or a corrected code must not split the data into two versions.
        """
        as_given = {"id", "seed", "order", "keep_explanation", "tasks_per_person", "phones", "quality"}
        return {
            **self.model_dump(include=as_given),
            **self._content(),
            "exclude": sorted(set(self.exclude)),
            "bonus": self.bonus
            and {
                "score": self.bonus.score,
                "maximum": f"{self.bonus.maximum:.2f}",
                "above": f"{self.bonus.above.normalize():f}",
            },
            **self._factors(),
            "conditions": [
                {
                    "name": condition.name or condition.technique,
                    "technique": condition.technique,
                    "modality": TECHNIQUES[condition.technique].MODALITY,
                    "options": condition.options(),
                }
                for condition in self.conditions
            ],
            "tasks": [task.frozen(self, self.seed, self.wording) for task in self.tasks],
        }
