"""Puts a file's faults at the controls that they are about, in words that suit a form."""

import re

from studyserver.dashboard.design.controls import Control
from studyserver.dashboard.design.labels import quoted
from studyserver.dashboard.design.layout import Card
from studyserver.studies.studyfile import Fault

EMPTY = ("missing", "string_too_short", "too_short", "string_pattern_mismatch")


def mark(cards: list[Card], fault: Fault) -> bool:
    """Whether it has a place. Without a control of its own, that is the innermost card."""
    everything = (each for card in cards for each in card.everything())
    if not (about := [each for each in everything if each.path and each.path == fault.path[: len(each.path)]]):
        return False
    nearest = max(about, key=lambda each: (len(each.path), isinstance(each, Control)))
    if nearest.path != fault.path:
        nearest.errors.append(quoted(fault.text))
    elif fault.kind in EMPTY and not (isinstance(nearest, Control) and nearest.value):
        nearest.errors.append("Add at least one." if isinstance(nearest, Card) else "Fill this in.")
    else:
        # The control already shows which setting it is, and its value.
        text = re.sub(r"^`\w+` (has the wrong form|is not allowed as it stands)\.( It is “.*?”\.)? ", "", fault.text)
        nearest.errors.append(quoted(re.sub(r"^`\w+` has", "This has", text)))
    return True
