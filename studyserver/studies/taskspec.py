"""What a study file may say about one task."""

import re
from collections.abc import Mapping
from dataclasses import asdict
from typing import Annotated, Any

from pydantic import Field, PrivateAttr, ValidationInfo, model_validator

from assessments.demonstration import Options as DemonstrationOptions
from assessments.pairs import Options as PreferenceOptions
from assessments.rover import DIFFICULTIES, Difficulty
from assessments.viewing import Options as ViewingOptions
from domains import Concept, Domain, Task
from domains.declarations import weight_problem
from domains.material import ANY_CASE, Json, Options
from domains.registry import UnusableDomain, reference
from domains.seeding import derive_seed
from studyserver.studies.fields import Level, Name, Problem, Slug, Text, Weight, unknown
from studyserver.studies.owndomains import usable_domain
from studyserver.studies.wording import world_words

COMPLEX_REWARD = 7
"""So many weighted features make a reward complex."""


class Sections(Options):
    """Set for the whole study. A task may set any of them again for itself."""

    viewing: ViewingOptions = ViewingOptions()
    preference: PreferenceOptions = PreferenceOptions()
    demonstration: DemonstrationOptions = DemonstrationOptions()


class ConceptSpec(Options):
    label: Text = Field(min_length=1, max_length=100)
    """What participants read."""
    members: list[Name] = Field(min_length=1, max_length=30)
    """The features that it adds up."""
    description: Text = Field("", max_length=300)
    synonyms: list[Annotated[Text, Field(min_length=1, max_length=100)]] = Field([], max_length=30)
    """Other words that people may use for it. They help to suggest codes, and are never shown."""

    def among(self, domain: Domain[Any]) -> Concept:
        members = [feature for feature in domain.features if feature.id in self.members]
        units = {feature.unit for feature in members}
        return Concept(
            re.sub(r"\W+", "_", self.label.lower()),
            self.label,
            tuple(feature.id for feature in members),
            units.pop() if len(units) == 1 else "",
            self.description,
            tuple(icon for feature in members for icon in feature.icons[:1])[:3],
            tuple(self.synonyms),
        )


class Complexity(Options):
    """Where a task stands on each axis. One left out follows from the weights, the domain and the rover."""

    reward: Level | None = None
    feature: Level | None = None
    environment: Level | None = None
    situational: Level | None = None


class TaskSpec(Sections):
    id: Slug = "main"
    """Names the task in the export. Participants never see it."""
    domain: Text
    """An installed domain, or a Python file beside the study file."""
    reward: Name | None = None
    """One of the domain's named rewards. Give this or `weights`."""
    weights: dict[str, Weight] | None = None
    """A different whole number from −10 to 10 for each weighted feature. The others are distractors."""
    concepts: list[ConceptSpec] = Field([], max_length=30)
    """Replaces the domain's concepts."""
    rover: Annotated[Difficulty, ANY_CASE] | None = None
    """Adds the secondary task while the explanation is shown."""
    complexity: Complexity = Complexity()
    counterbalance_with: Slug | None = None
    """Another task. For half the participants, the two exchange their worlds and rewards."""

    _world: Domain[Any] = PrivateAttr()

    @model_validator(mode="after")
    def _suits_the_domain(self, info: ValidationInfo) -> "TaskSpec":
        context = info.context or {}
        try:
            self._world = domain = usable_domain(self.domain, context.get("folder"), context.get("stored", {}))
        except UnusableDomain as unusable:
            raise Problem(str(unusable), "domain") from unusable
        if (self.reward is None) == (self.weights is None):
            named = f", or `reward: {' | '.join(domain.rewards)}`" if domain.rewards else ""
            raise Problem(f"A task needs one reward. Give {'either ' * bool(named)}`weights`{named}.")
        if self.reward is not None and self.reward not in domain.rewards:
            raise Problem(unknown("reward", self.reward, domain.rewards), "reward")
        features = [feature.id for feature in domain.features]
        named_at: list[tuple[str, tuple[str | int, ...]]] = [(name, ("weights", name)) for name in self.weights or {}]
        named_at += [(name, ("concepts", at)) for at, concept in enumerate(self.concepts) for name in concept.members]
        for name, path in named_at:
            if name not in features:
                raise Problem(unknown("feature", name, features), *path)
        if problem := weight_problem(self.task().weights, len(features)):
            raise Problem(problem[0], "weights", problem[1])
        for at, concept in enumerate(self.task().own_concepts):
            if concept.id in features:
                raise Problem(f"“{concept.label}” already names a feature or concept. Reword it.", "concepts", at)
            features.append(concept.id)
        return self

    def task(self) -> Task:
        weights = self._world.rewards[self.reward] if self.reward else self.weights or {}
        concepts = [concept.among(self._world) for concept in self.concepts]
        return Task(self._world, {name: weight for name, weight in weights.items() if weight}, own_concepts=concepts)

    def levels(self) -> dict[str, str]:
        is_high = {
            "reward": len(self.task().weights) >= COMPLEX_REWARD,
            "feature": self._world.complex_features,
            "environment": self._world.complex_environment,
            "situational": self.rover is not None,
        }
        usual = {axis: "high" if high else "low" for axis, high in is_high.items()}
        return usual | self.complexity.model_dump(exclude_none=True)

    def sections(self, study: Sections) -> Json:
        """The study's settings under the task's own. Raises ValidationError if they disagree."""
        own = self.model_dump(include=set(Sections.model_fields), exclude_unset=True)
        shared = study.model_dump(include=set(Sections.model_fields))
        return Sections(**{name: values | own.get(name, {}) for name, values in shared.items()}).model_dump()

    def frozen(self, study: Sections, study_seed: int, wording: Mapping[str, str]) -> Json:
        task, seed = self.task(), derive_seed(study_seed, self.id) % 2**32
        return {
            "id": self.id,
            "domain": task.domain.id,
            "agent": task.domain.agent,
            "names": {text: wording[name] for name, text in world_words(task).items() if name in wording},
            "source": reference(task.domain),
            "searched": not task.domain.finite,
            "weights": task.weights,
            "concepts": [asdict(concept) for concept in task.concepts],
            "seed": seed,
            "complexity": self.levels(),
            "rover": self.rover and DIFFICULTIES[self.rover] | {"difficulty": self.rover, "seed": seed},
            **self.sections(study),
        }
