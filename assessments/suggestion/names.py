"""The ways to name each term, worked out from its label and synonyms."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from assessments.suggestion.cues import Cue, cue_at, cue_of
from assessments.suggestion.terms import Term
from assessments.suggestion.words import Word, stems_of, words_of

ARTICLES = stems_of("a an the")
_PREPOSITIONS = stems_of("on onto in into to up through over at by with from for out outside between off about")
_UNMARKED = stems_of("normal regular ordinary plain standard basic")
_VAGUE = stems_of("zone area tile square cell patch")


@dataclass(frozen=True)
class Name:
    term: Term
    stems: tuple[str, ...]
    whole: bool = True
    """False for a part that other terms may have more right to: "ball", of "red ball"."""
    rest: frozenset[str] = frozenset()
    """The words that a part leaves out."""
    beside: frozenset[str] = frozenset()
    """What the thing must be next to: "water", of "sand next to water"."""
    opposite: bool = False
    """From a synonym such as "not slow": to seek this is to avoid the term."""
    is_deed: bool = False
    """Whether it can be a clause by itself, as "land" can."""


def names_of(terms: Sequence[Term]) -> list[Name]:
    sure = [name for term in terms for name in _sure_names(term)]
    owners = defaultdict(set)
    for name in sure:
        owners[name.stems].add(name.term.id)
    # A part of a synonym is a name only where it is one already, so that the other words can decide between the two.
    shared = [
        part
        for name in sure
        if len(name.stems) > 1 and not name.opposite and not name.term.members
        for part in [_last_word(name)]
        if owners[part.stems] - {name.term.id}
    ]
    labelled = {(name.term.id, name.stems) for name in sure}
    return [name for name in sure if name.stems] + [
        part for part in shared if (part.term.id, part.stems) not in labelled
    ]


def is_taken(term: Term) -> bool:
    """Whether it is about getting something, as "Picking up an apple" is and "Being hit by an apple" is not."""
    phrases = map(words_of, (term.label, term.description, *term.synonyms))
    return any(len(words) > 1 and cue_at(words, 0)[0] is Cue.TAKE for words in phrases)


def _sure_names(term: Term) -> Iterator[Name]:
    label = words_of(term.label)
    name = _name(term, _without_verb(label))
    yield name
    if len(name.stems) > 1 and not term.members and not name.is_deed and not set(name.stems) & set(_PREPOSITIONS):
        head = _last_word(name)
        if not cue_of(head.stems[0]):
            yield replace(head, whole=head.rest <= set(_UNMARKED))
    for words in map(words_of, term.synonyms):
        if len(words) > 1 and words[0].text == "not":
            yield replace(_name(term, words[1:]), opposite=True, is_deed=True)
        else:
            yield _name(term, words)


def _name(term: Term, words: Sequence[Word]) -> Name:
    words = [word for word in words if word.stem not in ARTICLES and word.stem[:1].isalnum()] or words
    beside: Sequence[Word] = ()
    for at in range(1, len(words) - 1):
        cue, length = cue_at(words, at)
        if cue is Cue.NEAR and _has_content(words[:at]):
            words, beside = words[:at], words[at + length :]
            break
    if words and words[-1].stem in _VAGUE and _has_content(words[:-1]):
        words = words[:-1]
    is_deed = bool(words) and words[0].text.endswith("ing") and words[0].start == 0
    stems = tuple(word.stem for word in words)
    return Name(term, stems, beside=frozenset(word.stem for word in beside), is_deed=is_deed)


def _without_verb(label: Sequence[Word]) -> Sequence[Word]:
    """The label "Stepping on mud" is called "mud", but "Turning quickly" needs its verb."""
    if len(label) < 2 or not (label[0].text.endswith("ing") or cue_at(label, 0)[0] in (Cue.TAKE, Cue.MEET)):
        return label
    at = 1
    if label[0].stem in ("be", "get") and len(label) > 3 and label[2].stem == "by":
        at = 3
    while at < len(label) and label[at].stem in _PREPOSITIONS and cue_of(label[at].stem):
        at += 1
    rest = label[at:]
    return rest if _has_content(rest) and not rest[-1].text.endswith("ly") else label


def _has_content(words: Sequence[Word]) -> bool:
    # After an article, even "well" is a thing.
    return any(cue_of(word.stem) is None or word.stem in ARTICLES for word in words)


def _last_word(name: Name) -> Name:
    return replace(name, stems=name.stems[-1:], whole=False, rest=frozenset(name.stems[:-1]), is_deed=False)
