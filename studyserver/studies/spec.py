"""What a study file may say. The JSON Schema is generated from these declarations."""

import difflib
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any, Literal, Union

from pydantic import BeforeValidator, Field, StringConstraints, create_model, model_validator

from assessments import feature_selection
from assessments.demonstration import Options as DemonstrationOptions
from assessments.pairs import Options as PreferenceOptions
from domains import DOMAINS, Task
from domains.material import ANY_CASE, Json, Options, PreparationError
from domains.seeding import derive_seed
from explanations import TECHNIQUES

MIN_DISTRACTORS = 3


class Problem(ValueError):
    """A cause and its fix, found at a path below the part being checked."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.path = path


def unknown(what: str, name: object, choices: Iterable[str]) -> str:
    names = list(choices)
    close = difflib.get_close_matches(str(name), names, n=1)
    fix = f"Did you mean “{close[0]}”?" if close else f"Use one of: {', '.join(names)}."
    return f"There is no {what} “{str(name)[:60]}”. {fix}"


def _plain_minus(value: Any) -> Any:
    return value.replace("−", "-").replace("–", "-") if isinstance(value, str) else value


Slug = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]*$", max_length=50), ANY_CASE]
Weight = Annotated[int, Field(ge=-10, le=10), BeforeValidator(_plain_minus)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^[^\x00]*$")]


class TaskSpec(Options):
    id: Slug = "main"
    """Names the task in the export. Participants never see it."""
    domain: Annotated[str, ANY_CASE]
    """The world."""
    reward: Annotated[str, ANY_CASE] | None = None
    """One of the domain's named rewards. Give this or `weights`."""
    weights: dict[str, Weight] | None = None
    """A different whole number from −10 to 10 for each weighted feature. The others are distractors."""

    @model_validator(mode="after")
    def _suits_the_domain(self) -> "TaskSpec":
        if self.domain not in DOMAINS:
            raise Problem(unknown("domain", self.domain, DOMAINS), "domain")
        domain = DOMAINS[self.domain]
        if (self.reward is None) == (self.weights is None):
            raise Problem(f"A task needs one reward. Give either `weights`, or `reward: {' | '.join(domain.rewards)}`.")
        if self.reward is not None and self.reward not in domain.rewards:
            raise Problem(unknown("reward", self.reward, domain.rewards), "reward")
        features = [feature.id for feature in domain.features]
        seen: dict[int, str] = {}
        for name, weight in (self.weights or {}).items():
            if name not in features:
                raise Problem(unknown("feature", name, features), "weights", name)
            if weight and seen.setdefault(weight, name) != name:
                message = f"“{seen[weight]}” also weighs {weight}, so the two have no order. Change one of them."
                raise Problem(message, "weights", name)
        if not 1 <= len(self.true_weights()) <= len(features) - MIN_DISTRACTORS:
            raise Problem(
                f"{len(self.true_weights())} features have a weight. Weigh 1 to {len(features) - MIN_DISTRACTORS}, "
                f"so that at least {MIN_DISTRACTORS} are left as distractors.",
                "weights",
            )
        return self

    def true_weights(self) -> dict[str, int]:
        weights = DOMAINS[self.domain].rewards[self.reward] if self.reward else self.weights or {}
        return {name: weight for name, weight in weights.items() if weight}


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


class StudySpec(feature_selection.Options):
    """A Rewardlab study file."""

    id: Slug
    """Names the study in commands and in its link, /s/ID/."""
    title: Text = Field(min_length=1, max_length=200)
    """The heading that participants see."""
    consent: Text = Field(min_length=1)
    """The consent form, in Markdown."""
    debrief: Text = ""
    """What participants read at the end, in Markdown."""
    seed: int = Field(0, ge=0, le=2**32)
    """Fixes the maps, the questions and the tie-breaks of assignment."""
    conditions: list[Condition] = Field(min_length=1, max_length=50)
    """Each participant is assigned to one."""
    tasks: list[TaskSpec] = Field(min_length=1, max_length=20)
    """Each participant does them all, in a random order."""
    keep_explanation: bool = False
    """Whether participants can look at the explanation again during the assessments."""
    preference: PreferenceOptions = PreferenceOptions()
    demonstration: DemonstrationOptions = DemonstrationOptions()

    @model_validator(mode="after")
    def _parts_agree(self) -> "StudySpec":
        for section, key, names in (
            ("conditions", "name", [condition.name or condition.technique for condition in self.conditions]),
            ("tasks", "id", [task.id for task in self.tasks]),
        ):
            for index, name in enumerate(names):
                if name in names[:index]:
                    raise Problem(f"Two {section} are called “{name}”. Give this one its own `{key}`.", section, index)
        for index, condition in enumerate(self.conditions):
            for task in self.tasks:
                try:
                    condition.check(Task(DOMAINS[task.domain], task.true_weights()))
                except PreparationError as refusal:
                    raise Problem(str(refusal), "conditions", index, "count") from refusal
        return self

    def describe(self) -> str:
        counts = (("condition", len(self.conditions)), ("task", len(self.tasks)))
        return f"{self.id}, titled “{self.title}”, with " + " and ".join(
            f"{n} {noun}{'s' * (n != 1)}" for noun, n in counts
        )

    def frozen(self) -> Json:
        """The study with every default and named reward spelled out, so that no later release can change it."""
        return {
            **self.model_dump(include={"id", "title", "consent", "debrief", "seed", "keep_explanation"}),
            "conditions": [
                {
                    "name": condition.name or condition.technique,
                    "technique": condition.technique,
                    "modality": TECHNIQUES[condition.technique].MODALITY,
                    "options": condition.options(),
                }
                for condition in self.conditions
            ],
            "tasks": [
                {
                    "id": task.id,
                    "domain": task.domain,
                    "weights": task.true_weights(),
                    "seed": derive_seed(self.seed, task.id) % 2**32,
                }
                for task in self.tasks
            ],
            "assessments": {
                "free_response": {"order": self.order},
                "feature_selection": {"order": self.order},
                "preference": self.preference.model_dump(),
                "demonstration": self.demonstration.model_dump(),
            },
        }
