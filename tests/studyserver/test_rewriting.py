"""Changing a study file's data without disturbing the rest of its text."""

from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from studyserver.studies.rewriting import rewrite
from studyserver.studies.yamltree import read_tree

ODD = """\
---
# top
Title: 'Odd'   # beside
Seed: 010
Consent: >-  # header
  Folded
  text.

  # Not a comment
limits: &limits {min_seconds: 5, Max-Seconds: 9}
conditions:
# first
- direct  # plain
# second
-   technique: summary
    count: 3
- {technique: none,
   name: control}
tasks:
  - &first
    id: a
    viewing: *limits
    weights:
      apple: 4   # sweet
      sand: -2
  - *first
  - [x, [y, z], []]
last: "a
  b"
"""
TEXTS = st.text(st.characters(codec="utf-8"), max_size=8) | st.sampled_from(
    ["null", "~", "a: b", "a #1", "-3", "- x", "1,000", "one\n\n  two\n", "# no\n", " a\n", "Yes", "*x", "a\n\n"]
)
KEYS = st.sampled_from(["one", "two", "id", "null"])
VALUES = st.recursive(TEXTS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner), max_leaves=4)


def collections_in(value):
    if not isinstance(value, str):
        yield value
        for each in value.values() if isinstance(value, dict) else value:
            yield from collections_in(each)


@settings(max_examples=80)
@given(st.data())
def test_any_change_reads_back_as_it_was_made(drawing):
    data = deepcopy(read_tree(ODD)[0])
    for _ in range(drawing.draw(st.integers(1, 4))):
        places = list(collections_in(data))
        place = places[drawing.draw(st.integers(0, len(places) - 1))]
        keys = list(place if isinstance(place, dict) else range(len(place)))
        verb = drawing.draw(st.sampled_from(["set", "remove", "add"])) if keys else "add"
        if verb == "remove":
            del place[drawing.draw(st.sampled_from(keys))]
        elif verb == "set" or isinstance(place, dict):
            place[drawing.draw(st.sampled_from(keys) if verb == "set" else KEYS)] = drawing.draw(VALUES)
        else:
            place.append(drawing.draw(VALUES))
    text = rewrite(ODD.rstrip(), data)
    assert read_tree(text)[0] == data
    assert "# top" in text


@pytest.mark.parametrize(
    ("change", "before", "after"),
    [
        (lambda data: data.update(title="New: one"), "'Odd'   # beside", '"New: one"   # beside'),
        (lambda data: data.update(title="A\n\nB\n"), "'Odd'   # beside", "|   # beside\n  A\n\n  B"),
        (
            lambda data: data.update(consent="Hi"),
            ">-  # header\n  Folded\n  text.\n\n  # Not a comment",
            "Hi  # header",
        ),
        (lambda data: data["conditions"].pop(0), "# first\n- direct  # plain\n", ""),
        (lambda data: data["conditions"].append("subset"), "control}\n", "control}\n- subset\n"),
        (lambda data: data["conditions"][1].pop("technique"), "technique: summary\n    ", ""),
        (lambda data: data["conditions"][2].update(count="2"), "control}", "control, count: 2}"),
        (lambda data: data["tasks"].pop(1), "  - *first\n", ""),
    ],
)
def test_only_what_changed_is_rewritten(change, before, after):
    change(data := read_tree(ODD)[0])
    assert rewrite(ODD, data) == ODD.replace(before, after)


def test_a_change_to_an_anchor_does_not_reach_its_aliases():
    data = read_tree(ODD)[0]
    data["limits"]["min_seconds"] = "7"
    loaded = YAML(typ="safe").load(text := rewrite(ODD, data))
    assert loaded["limits"]["min_seconds"] == 7
    assert [task["viewing"]["min_seconds"] for task in loaded["tasks"][:2]] == [5, 5]
    assert "# sweet" in text
