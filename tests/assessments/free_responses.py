"""Scores suggestions against the model-labelled responses in free_responses.yaml."""

from pathlib import Path

from ruamel.yaml import YAML

from assessments.coding import Code
from assessments.free_response import vocabulary
from assessments.suggestion import Suggester, terms_of
from domains.registry import SHIPPED

STANCES = {"+": "seeks", "-": "avoids", "?": "matters", "=": "ignores"}


def code_of(shorthand):
    parts = shorthand.split()
    return Code(
        stances={part[1:]: STANCES[part[0]] for part in parts if ">" not in part},
        more_important=[tuple(part.split(">")) for part in parts if ">" in part],
    )


def f1(outcomes):
    """Micro-F1 over pairs of sets: what was suggested, and what is right."""
    counts = [(2 * len(suggested & right), len(suggested) + len(right)) for suggested, right in outcomes]
    return sum(shared for shared, _ in counts) / sum(total for _, total in counts)


def feature_stances(code, concepts):
    by_concept = {member: stance for name, stance in code.stances.items() for member in concepts.get(name, ())}
    return set((by_concept | {name: stance for name, stance in code.stances.items() if name not in concepts}).items())


def model_labelled_scores():
    """Micro-F1 over (feature, stance) pairs, and over the ordered pairs that a code is scored on."""
    stances, pairs = [], []
    for name, responses in YAML(typ="safe").load(Path(__file__).with_suffix(".yaml")).items():
        domain = SHIPPED[name]
        suggester = Suggester(terms_of(vocabulary(domain.features, domain.concepts)))
        concepts = {concept.id: concept.members for concept in domain.concepts}
        for text, shorthand in responses:
            codes = suggester.suggest(text).code, code_of(shorthand)
            stances.append([feature_stances(code, concepts) for code in codes])
            pairs.append([set(code.understanding(concepts).pairs) for code in codes])
    return f1(stances), f1(pairs)
