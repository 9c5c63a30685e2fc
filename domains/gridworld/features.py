"""What a reward can count in the grid world, plainly or only beside something else."""

from collections.abc import Mapping
from dataclasses import dataclass

from domains.contract import Concept, Feature
from domains.gridworld.maps import GROUND_PARTNERS, ITEM_PARTNERS, Map
from domains.gridworld.themes import Theme, Thing

GROUPS = (("mud", "water"), ("grass", "sand"), ("apple", "mushroom"), ("gem", "coin"), ("flower", "feather"))
USUAL_GUESS = {
    "gem": 7,
    "coin": 5,
    "apple": 3,
    "flower": 2,
    "feather": 1,
    "mushroom": 1,
    "grass": -1,
    "sand": -1,
    "mud": -3,
    "water": -4,
}


@dataclass(frozen=True)
class Rule:
    """Counts a step onto `subject`, if the square touches `partner` or there is no partner."""

    subject: str
    partner: str | None
    theme: Theme

    @property
    def things(self) -> list[Thing]:
        return [self.theme.things[kind] for kind in (self.subject, self.partner) if kind]

    @property
    def id(self) -> str:
        return "_by_".join(thing.id for thing in self.things)

    @property
    def phrase(self) -> str:
        return " next to ".join(thing.phrase for thing in self.things)

    @property
    def verb(self) -> str:
        return "Picking up" if self.subject in ITEM_PARTNERS else "Stepping on"

    def holds(self, layout: Map, cell: int) -> bool:
        return layout.things.get(cell) == self.subject and (self.partner is None or layout.beside(cell, self.partner))

    def feature(self) -> Feature:
        is_item = self.subject in ITEM_PARTNERS
        description = "Counts once for each one picked up." if is_item else "Counts for every step onto it."
        if self.partner:
            description += " The two squares must share a side."
        return Feature(
            self.id,
            f"{self.verb} {self.phrase}",
            "per item" if is_item else "per step",
            description,
            tuple(thing.id for thing in self.things),
            self.things[0].synonyms,
        )


def make_rules(theme: Theme, compound: bool) -> dict[str, Rule]:
    """Rules by subject, in feature order."""
    partners = GROUND_PARTNERS | ITEM_PARTNERS
    return {subject: Rule(subject, partner if compound else None, theme) for subject, partner in partners.items()}


def make_concepts(theme: Theme, rules: Mapping[str, Rule]) -> tuple[Concept, ...]:
    concepts = []
    for (label, synonyms), subjects in zip(theme.groups.items(), GROUPS, strict=True):
        members = [rules[subject] for subject in subjects]
        description = f"{members[0].verb} {' or '.join(rule.phrase for rule in members)}."
        unit, ids = members[0].feature().unit, tuple(rule.id for rule in members)
        icons = tuple(rule.things[0].id for rule in members)
        concepts.append(Concept(label.lower().replace(" ", "_"), label, ids, unit, description, icons, synonyms))
    return tuple(concepts)
