"""Which controls stand on which of the editor's pages."""

import inspect
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from domains import DOMAINS, Domain
from domains.material import Json
from domains.registry import UnusableDomain
from explanations import TECHNIQUES
from studyserver.dashboard.design.controls import Control, controls_of, labelled, model_in, name_of, text_at, value_at
from studyserver.dashboard.design.labels import MARKDOWN, SECTIONS, UNSET, spoken
from studyserver.studies.instruments import INSTRUMENTS
from studyserver.studies.owndomains import usable_domain
from studyserver.studies.questionspec import QuestionnaireSpec
from studyserver.studies.recruitspec import Exits, RecruitmentSpec
from studyserver.studies.rulespec import BonusSpec
from studyserver.studies.spec import ConditionSpec, StudySpec
from studyserver.studies.taskspec import Complexity, Sections, TaskSpec
from studyserver.studies.yamltree import Path

PARTS = {
    "texts": ("title", "consent", "instructions", "debrief", "language"),
    "conditions": ("conditions",),
    "tasks": ("tasks",),
    "questionnaires": ("questionnaires",),
    "procedure": (),
    "recruitment": ("recruitment", "bonus"),
}
"""The settings of each page. `procedure` has all the others."""
NOUNS = {
    "instructions": "page of instructions",
    "conditions": "condition",
    "tasks": "task",
    "questionnaires": "questionnaire",
}
"""The lists that can be added to."""


@dataclass
class Card:
    path: Path
    title: str
    controls: list[Control] = field(default_factory=list)
    lead: str = ""
    inner: list["Card"] = field(default_factory=list)
    is_folded: bool = False
    adds: str = ""
    """The list whose button follows it."""
    errors: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return name_of(self.path) or self.title.lower().replace(" ", "-")

    @property
    def is_removable(self) -> bool:
        return len(self.path) == 2 and self.path[0] in NOUNS

    @property
    def noun(self) -> str:
        return NOUNS[self.adds]

    @property
    def is_open(self) -> bool:
        return any(each.errors for each in self.everything())

    def everything(self) -> Iterator["Card | Control"]:
        yield self
        yield from self.controls
        for card in self.inner:
            yield from card.everything()


def part_of(path: Path) -> str:
    if not path or path[0] not in StudySpec.model_fields or path[0] in ("id", "wording", "contrasts"):
        return "yaml"
    return next((part for part, names in PARTS.items() if path[0] in names), "procedure")


def domain_named(name: str, stored: Mapping[str, str]) -> Domain[Any] | None:
    try:
        return usable_domain(name, None, stored)
    except UnusableDomain:
        return None


def cards_of(part: str, data: Json, stored: Mapping[str, str]) -> list[Card]:
    """`data` has its short forms spelled out. Raises Misshapen."""
    if part not in NOUNS:
        return list({"texts": _texts, "procedure": _procedure, "recruitment": _recruitment}[part](data))
    paths = [(part, at) for at in range(len(value_at(data, (part,), list)))]
    if part == "tasks":
        cards = [_task(data, path, stored) for path in paths]
    else:
        cards = [(_condition if part == "conditions" else _questionnaire)(data, path) for path in paths]
    return [*cards, Card((part,), "", adds=part)]


def _texts(data: Json) -> Iterator[Card]:
    yield Card((), "Beginning", list(controls_of(StudySpec, data, (), ["title", "language", "consent"])))
    for at in range(len(value_at(data, ("instructions",), list))):
        page = Control(path := ("instructions", at), "Text", text_at(data, path), "prose", MARKDOWN)
        yield Card(path, f"Instructions, page {at + 1}", [page])
    yield Card(("instructions",), "", adds="instructions")
    yield Card((), "End", list(controls_of(StudySpec, data, (), ["debrief"])))


def _condition(data: Json, path: tuple[str, int]) -> Card:
    technique, *controls = controls_of(ConditionSpec, data, path)
    technique.offering(labelled("technique", TECHNIQUES), reshapes=True)
    if kind := TECHNIQUES.get(technique.value):
        technique.hint = (inspect.getdoc(kind) or "").partition("\n")[0]
        controls += controls_of(kind.Options, data, path)
    return Card(path, f"Condition {path[1] + 1}", [technique, *controls])


def _questionnaire(data: Json, path: tuple[str, int]) -> Card:
    use, *controls = controls_of(QuestionnaireSpec, data, path, ["use", "when", "attention_check"])
    own = len(value_at(data, (*path, "items"), list))
    use.offering(({"": UNSET["use"]} if own else {}) | labelled("use", INSTRUMENTS))
    more = Card((*path, "more"), "Name, title and introduction", is_folded=True)
    more.controls += controls_of(QuestionnaireSpec, data, path, ["id", "title", "intro"])
    lead = f"Items of your own: {own}. They are edited in the YAML." if own else ""
    return Card(path, f"Questionnaire {path[1] + 1}", [use, *controls], lead, [more])


def _task(data: Json, path: tuple[str, int], stored: Mapping[str, str]) -> Card:
    own = {str(control.path[-1]): control for control in controls_of(TaskSpec, data, path)}
    domain = domain_named(own["domain"].offering({name: name for name in (*DOMAINS, *stored)}, True).value, stored)
    rewards = domain.rewards if domain else {}
    own["reward"].offering(labelled("reward", rewards) | {"": "My own weights"}, reshapes=True)
    own["reward"].hint = "Changing a weight below makes the reward your own."
    others = [text_at(data, ("tasks", at, "id")) or "main" for at in range(len(data["tasks"])) if at != path[1]]
    partner = own.pop("counterbalance_with").offering({"": UNSET["counterbalance_with"]} | {id: id for id in others})
    weights = Card((*path, "weights"), "Weights", lead=TaskSpec.model_fields["weights"].description or "")
    for feature in domain.features if domain else ():
        at, named = (*weights.path, feature.id), rewards.get(own["reward"].value, {}).get(feature.id, "")
        weights.controls.append(Control(at, feature.label, text_at(data, at) or str(named), "weight", feature.unit))
    more = Card((*path, "more"), "More settings for this task", [partner], is_folded=True)
    more.inner = [_section(data, path, name, TaskSpec) for name in ("complexity", *Sections.model_fields)]
    more.inner[0].lead = inspect.getdoc(Complexity) or ""
    for control in (control for section in more.inner[1:] for control in section.controls):
        control.placeholder = text_at(data, control.path[2:]) or control.placeholder
    return Card(path, f"Task {path[1] + 1}", list(own.values()), inner=[weights, more])


def _procedure(data: Json) -> Iterator[Card]:
    names = [name for name in StudySpec.model_fields if part_of((name,)) == "procedure"]
    controls = {control.name: control for control in controls_of(StudySpec, data, (), names)}
    sections = {name: _section(data, (), name, StudySpec) for name in names if model_in(StudySpec.model_fields[name])}
    sections["quality"].controls.insert(0, controls.pop("exclude"))
    yield Card((), "Who gets what", [controls.pop("between"), *reversed(controls.values())])
    yield from sections.values()


def _recruitment(data: Json) -> Iterator[Card]:
    platform, *controls = controls_of(RecruitmentSpec, data, ("recruitment",))
    platform.reshapes = True
    controls = [each for each in controls if platform.value == "panel" or each.value or ".id_" not in each.name]
    lead = "These apply at once and to everyone, so changing them makes no new version."
    yield Card(("recruitment",), "Platform and places", [platform, *controls], lead)
    path = ("recruitment", "exits")
    yield Card(path, "Exits", list(controls_of(Exits, data, path)), inspect.getdoc(Exits) or "")
    bonus = list(controls_of(BonusSpec, data, ("bonus",), ["maximum", "score", "above"]))
    yield Card(("bonus",), "Bonus", bonus, "It rises in a straight line to the largest bonus at a perfect score.")


def _section(data: Json, path: Path, name: str, within: type[Sections]) -> Card:
    model, path = model_in(within.model_fields[name]), (*path, name)
    return Card(path, SECTIONS.get(name, spoken(name)), list(controls_of(model, data, path)) if model else [])
