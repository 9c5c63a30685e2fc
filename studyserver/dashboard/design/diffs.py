"""The difference between two study files, by line, with the changed words marked."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

CONTEXT_LINES = 3
MAX_MARKED_WORDS = 1500
"""Matching takes quadratic time, and a passage that is rewritten at such length reads better unmarked."""

Words = list[tuple[str, bool]]
"""A line's pieces, each with whether it changed."""


class Line(NamedTuple):
    kind: str
    number: int
    """In the older file if it was removed, and otherwise in the newer."""
    words: Words


def compare(older: str, newer: str) -> list[list[Line]]:
    old, new = older.splitlines(), newer.splitlines()
    hunks = []
    for group in SequenceMatcher(None, old, new).get_grouped_opcodes(CONTEXT_LINES):
        lines = []
        for tag, old_start, old_end, start, end in group:
            if tag == "equal":
                lines += [Line("same", at + 1, [(new[at], False)]) for at in range(start, end)]
            else:
                removed, added = _marked(old[old_start:old_end], new[start:end])
                lines += [Line("removed", at, words) for at, words in enumerate(removed, old_start + 1)]
                lines += [Line("added", at, words) for at, words in enumerate(added, start + 1)]
        hunks.append(lines)
    return hunks


def _marked(old: list[str], new: list[str]) -> list[list[Words]]:
    sides = [[re.findall(r"\w+|\s+|.", line) for line in lines] for lines in (old, new)]
    before, after = ([word for line in side for word in line] for side in sides)
    if not before or not after or len(before) + len(after) > MAX_MARKED_WORDS:
        return [[[(line, False)] for line in lines] for lines in (old, new)]
    blocks, marked = SequenceMatcher(None, before, after).get_matching_blocks(), []
    for which, side in enumerate(sides):
        same = {block[which] + offset for block in blocks for offset in range(block.size)}
        places = iter(range(MAX_MARKED_WORDS))
        marked.append([[(word, next(places) not in same) for word in line] for line in side])
    return marked
