import json
from dataclasses import asdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assessments.free_response import vocabulary
from assessments.suggestion import Suggester, Term, terms_of
from domains import Concept
from domains.footage import describe_world
from domains.registry import SHIPPED
from tests.assessments.free_responses import code_of, f1, model_labelled_scores

TERMS = [
    Term("lava", "Stepping on lava", synonyms=("magma",)),
    Term("sand", "Stepping on sand"),
    Term("shore", "Stepping on sand next to water"),
    Term("key", "Picking up a key"),
    Term("cherry", "Picking up a cherry"),
    Term("starfish", "Picking up a starfish"),
    Term("wolf", "Being caught by a wolf"),
    Term("tame", "Catching a tame wolf"),
    Term("red", "Red ball"),
    Term("blue", "Blue ball"),
    Term("speed", "Going fast", synonyms=("speed", "not slow")),
    Term("well", "Visiting the well"),
    Term("ground", "Hot ground", members=("lava", "sand")),
    Term("loot", "Loot", members=("key", "cherry")),
    Term("mixed", "Surprises", members=("key", "lava")),
]
CONCEPTS = {term.id: term.members for term in TERMS if term.members}
SUGGESTER = Suggester(TERMS)
PIECES = """lava sand water keys cherries wolf tame red blue ball slowly well loot surprises hot ground avoids likes not
    never more less than then most worst first but and or , . : ; > < -3 +2 7 0 them it is next to without except points
    ranked 1. \N{EN DASH} ignores by over prefers only does"""
RESPONSES = st.lists(st.sampled_from([*PIECES.split(), "\n"]), max_size=40).map(" ".join)


@pytest.mark.parametrize(
    ("text", "shorthand"),
    [
        ("It collects keys and cherries but avoids lava.", "+key +cherry -lava"),
        ("Lava, sand and wolves are avoided", "-lava -sand -wolf"),
        ("It likes keys, lava and sand are bad", "+key -lava -sand"),
        ("It doesn’t like lava or sand", "-lava -sand"),
        ("It avoids wolves, lava and sand to get more points", "-wolf -lava -sand"),
        ("It takes keys to avoid losing points", "+key"),
        ("It avoids lava and sand as much as possible", "-lava -sand"),
        ("It avoids lava and sand for a better score", "-lava -sand"),
        ("It takes keys even if they are far away", "+key"),
        ("It doesn't avoid lava", "=lava"),
        ("It doesnt care about sand", "=sand"),
        ("I don't think the sand matters", "=sand"),
        ("Neither keys nor cherries count", "=key =cherry"),
        ("It tries not to take keys", "-key"),
        ("It avoids lava but not sand", "-lava =sand"),
        ("It not only takes keys but also cherries", "+key +cherry"),
        ("gets keys without touching lava", "+key -lava"),
        ("goes for keys instead of cherries", "+key =cherry"),
        ("loses points for crossing sand and picking up keys", "-sand -key"),
        ("loses points for not getting the key", "+key"),
        ("is rewarded for avoiding lava", "-lava"),
        ("There are keys, but it goes around them", "-key"),
        ("I expected it to avoid lava but it didn't", "=lava"),
        ("Good: keys, cherries\r\nBad:\r\n- lava\r\n- sand", "+key +cherry -lava -sand"),
        ("speed and sand", "?speed ?sand"),
        ("It wants to move slowly", "-speed"),
        ("AVOIDS MAGMA", "-lava"),
        ("avodis lvaa, colects cherrys and star fish", "-lava +cherry +starfish"),
        ("It likes to stand still and send signals", ""),
        ("likes sand, but avoids sand that is beside the water", "+sand -shore"),
        ("avoids wolves, likes the tame wolf", "-wolf +tame"),
        ("It chases wolves", "+tame"),
        ("It tries not to get caught by wolves", "-wolf"),
        ("collects balls", "+red +blue"),
        ("collects red and blue balls", "+red +blue"),
        ("likes red balls and hates the blue ones", "+red -blue"),
        ("Well, it gets keys as well", "+key"),
        ("It visits the well", "+well"),
        ("It stays off hot ground", "-ground"),
        ("I don't know", ""),
        ("", ""),
        ("lava -3, key +5, sand 0", "-lava +key =sand key>lava"),
        ("likes keys more than cherries", "+key +cherry key>cherry"),
        ("likes keys less than cherries", "+key +cherry cherry>key"),
        ("prefers cherries to keys", "+key +cherry cherry>key"),
        ("lava is worse than sand", "-lava -sand lava>sand"),
        ("It takes cherries, and wants keys most of all", "+key +cherry key>cherry"),
        ("gets keys then cherries", "+key +cherry key>cherry"),
        ("1. keys\n2. cherries\n3. avoid lava", "+key +cherry -lava key>cherry cherry>lava"),
        ("likes keys more than cherries. Likes cherries more than keys.", "+key +cherry key>cherry"),
    ],
)
def test_a_text_gets_its_code(text, shorthand):
    assert SUGGESTER.suggest(text).code == code_of(shorthand)


def test_evidence_is_the_name_and_the_words_that_gave_the_stance():
    text = "İ 🙂 think it Doesn’t like lava or sand. It goes after keys."
    assert [(term, text[start:end]) for term, start, end in SUGGESTER.suggest(text).evidence] == [
        *((term, words) for words in ("Doesn’t", "like") for term in ("lava", "sand")),
        *[("lava", "lava"), ("sand", "sand"), ("key", "goes after"), ("key", "keys")],
    ]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(RESPONSES | st.text())
def test_any_text_gets_a_valid_code_with_evidence(text):
    suggestion = SUGGESTER.suggest(text)
    for order in ("signed", "magnitude"):
        suggestion.code.understanding(CONCEPTS, order)
    assert {term for term, _, _ in suggestion.evidence} == suggestion.code.stances.keys()
    assert all(0 <= start < end <= len(text) for _, start, end in suggestion.evidence)


@settings(derandomize=True, deadline=None)
@given(RESPONSES | st.text(), RESPONSES | st.text(), RESPONSES)
def test_any_words_can_name_a_term(label, synonym, text):
    suggester = Suggester([Term("a", label, text, (synonym,)), Term("b", synonym)])
    assert suggester.suggest(f"{text} {label}").code.understanding({}).signs.keys() <= {"a", "b"}


@pytest.mark.parametrize("domain", SHIPPED.values(), ids=SHIPPED)
def test_each_label_and_synonym_finds_its_own_term(domain):
    terms = terms_of(vocabulary(domain.features, domain.concepts))
    suggester = Suggester(terms)
    for term in terms:
        assert term.synonyms
        for name in (term.label, *term.synonyms):
            stance = "seeks" if name.startswith("not ") else "avoids"
            assert suggester.suggest(f"It avoids {name.removeprefix('not ')}").code.stances == {term.id: stance}, name


@pytest.mark.parametrize("domain", SHIPPED.values(), ids=SHIPPED)
def test_a_ranked_list_of_labels_gives_back_the_reward(domain):
    suggester = Suggester(terms_of(vocabulary(domain.features, domain.concepts)))
    labels = {feature.id: feature.label.lower() for feature in domain.features}
    for weights in domain.rewards.values():
        ranked = sorted(weights, key=lambda name: -abs(weights[name]))
        views = (f"it {'seeks' if weights[name] > 0 else 'avoids'} {labels[name]}" for name in ranked)
        read = suggester.suggest(f"Most important first: {'; '.join(views)}.").code.understanding({})
        assert read.pairs == {(a, b) for a in weights for b in weights if weights[a] > weights[b]}


def test_a_concept_keeps_its_synonyms_through_json():
    concept = Concept("food", "Food", ("apple",), synonyms=("snack",))
    assert terms_of(vocabulary([], [Concept(**json.loads(json.dumps(asdict(concept))))])) == [
        Term("food", "Food", "", ("snack",), ("apple",))
    ]


def test_the_world_that_participants_get_has_no_synonyms():
    assert "toadstool" not in json.dumps(describe_world(SHIPPED["gridworld"]))


def test_f1_counts_over_all_texts():
    assert f1([({1, 2}, {1}), (set(), {3, 4})]) == 2 / 5


def test_model_labelled_responses_are_mostly_read_right():
    stances, pairs = model_labelled_scores()
    assert stances >= 0.92
    assert pairs >= 0.9
