"""What a reward can count in the grid world, plainly or only beside something else."""

from collections.abc import Mapping
from dataclasses import dataclass

from domains.contract import Concept, Feature
from domains.gridworld.maps import GROUND_PARTNERS, ITEM_PARTNERS, Map

PHRASES = {
    "mud": "mud",
    "grass": "tall grass",
    "water": "water",
    "sand": "sand",
    "rock": "a rock",
    "apple": "an apple",
    "mushroom": "a mushroom",
    "gem": "a gem",
    "coin": "a coin",
    "flower": "a flower",
    "feather": "a feather",
}
GROUPS = {
    "wet_ground": ("Wet ground", "mud", "water"),
    "dry_ground": ("Dry ground", "grass", "sand"),
    "food": ("Food", "apple", "mushroom"),
    "treasure": ("Treasure", "gem", "coin"),
    "keepsakes": ("Keepsakes", "flower", "feather"),
}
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

    @property
    def id(self) -> str:
        return f"{self.subject}_by_{self.partner}" if self.partner else self.subject

    @property
    def phrase(self) -> str:
        return PHRASES[self.subject] + (f" next to {PHRASES[self.partner]}" if self.partner else "")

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
            (self.subject, self.partner) if self.partner else (self.subject,),
        )


def make_rules(compound: bool) -> dict[str, Rule]:
    """Rules by subject, in feature order."""
    partners = GROUND_PARTNERS | ITEM_PARTNERS
    return {subject: Rule(subject, partner if compound else None) for subject, partner in partners.items()}


def make_concepts(rules: Mapping[str, Rule]) -> tuple[Concept, ...]:
    concepts = []
    for name, (label, *subjects) in GROUPS.items():
        members = [rules[subject] for subject in subjects]
        description = f"{members[0].verb} {' or '.join(rule.phrase for rule in members)}."
        unit, ids = members[0].feature().unit, tuple(rule.id for rule in members)
        concepts.append(Concept(name, label, unit, description, tuple(subjects), ids))
    return tuple(concepts)
