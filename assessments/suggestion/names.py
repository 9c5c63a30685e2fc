"""The ways to name each term, worked out from its label and synonyms."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from assessments.suggestion.cues import Cue, cue_at, cue_of
from assessments.suggestion.terms import Term
from assessments.suggestion.words import Word, stems_of, words_of

ARTICLES = stems_of("a an the")
_PREPOSITIONS = stems_of("on onto in into to up through over at by with from for out outside between off about")
_QUALIFYING = (*_PREPOSITIONS, *stems_of("that which when while after before ("))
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
    names = [name for term in terms for name in _own_names(term) if name.stems]
    owners = defaultdict(set)
    for name in names:
        owners[name.stems].add(name.term.id)
    # The head of a synonym counts only where it names another term, so that the words around it can choose.
    heads = [head for name in names if (head := _head(name))]
    return names + [head for head in heads if owners[head.stems] - {head.term.id}]


def is_taken(term: Term) -> bool:
    """Whether it is something to get, as in "Picking up an apple" or "can be eaten", and not "chases the player"."""
    for words in map(words_of, (term.label, term.description, *term.synonyms)):
        for at, word in enumerate(words):
            if cue_at(words, at)[0] is not Cue.TAKE or word.text.endswith("s") or len(words) == 1:
                continue
            ends_phrase = at + 1 == len(words) or not words[at + 1].text.isalpha()
            before = words[at - 1].text if at else ""
            if at == 0 or before == "be" or word.text.endswith("ble") or (ends_phrase and before in ("can", "to")):
                return True
    return False


def _own_names(term: Term) -> Iterator[Name]:
    label = words_of(term.label)
    core = _without_verb(label)
    if len(core) < len(label) and cue_at(label, 0)[0] in (Cue.AVOID, Cue.IGNORE, Cue.LOSS):
        yield _name(term, label)  # so that the label's own verb is not read as a stance
    beside: frozenset[str] = frozenset()
    for is_separator, words in groupby(core, key=lambda word: word.text in ("/", ",", "or")):
        if not is_separator:
            yield (name := _name(term, list(words)))
            beside = name.beside
            if not name.is_deed and (head := _head(name)):
                yield replace(head, whole=head.rest <= set(_UNMARKED))
    for synonym in map(words_of, term.synonyms):
        if len(synonym) > 1 and synonym[0].text == "not":
            yield replace(_name(term, synonym[1:]), opposite=True, is_deed=True)
        else:
            name = _name(term, synonym)
            yield replace(name, beside=name.beside or beside)


def _name(term: Term, words: Sequence[Word]) -> Name:
    words = [word for word in words if word.stem not in (*ARTICLES, ".")] or words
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


def _head(name: Name) -> Name | None:
    """The word for the thing itself: "ball", of "red ball", "ball on the floor" or "pile of balls"."""
    stems = name.stems
    end = next((at for at, stem in enumerate(stems) if stem in _QUALIFYING), len(stems))
    if len(stems) < 2 or not end or name.opposite or name.term.members or "with" in stems or cue_of(stems[end - 1]):
        return None
    rest = frozenset(stems) - {stems[end - 1]}
    return replace(name, stems=(stems[end - 1],), whole=False, rest=rest, is_deed=False)
