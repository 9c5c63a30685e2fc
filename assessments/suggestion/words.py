"""A text as words and marks, each with its stem and its place."""

import re
from functools import lru_cache
from typing import NamedTuple

import snowballstemmer

_WORD = re.compile(
    r"(?P<item>^[ \t]{0,8}\d{1,2}[.)](?!\d)|(?<=\s)\d\)|^[ \t]{0,8}[-*•](?= |[^\W\d]))"
    r"|(?P<number>(?:(?<!\d)[-−–]|\+ ?)?\d{1,6}(?:\.\d{1,6})?(?:st|nd|rd|th)?)"
    r"|(?:non-)?[^\W\d_]{1,40}(?:['’`][^\W\d_]{1,2}\b)?"
    r"|[-=]>|[.!?;\n,:=<>&+/()→—]|(?<=\s)[-–](?=\s)",
    re.MULTILINE | re.IGNORECASE,
)
_NEGATED = re.compile(r"(?:do|does|did|is|are|was|were|has|have|had|could|ca|ai|dose|dos)n'?t|cannot")
_REFUSED = re.compile(r"(?:wo|would|should|must)n'?t")
_PLURAL_IN_VES = re.compile(r"(?:(wol|el|hal|cal|thie|loa)|(^li|kni))ves$")
_IRREGULAR = {
    "be": "is are was were been being am",
    "break": "broke broken",
    "catch": "caught",
    "choose": "chose chosen",
    "come": "came",
    "die": "died dying death",
    "do": "does did done doing",
    "drive": "drove driven",
    "eat": "ate eaten",
    "fall": "fell fallen",
    "fast": "faster",
    "find": "found",
    "flee": "fled",
    "fly": "flew flown",
    "get": "got gotten",
    "give": "gave given",
    "go": "goes went gone",
    "have": "has had",
    "keep": "kept",
    "lose": "lost loose looses loosing loss losses",
    "make": "made",
    "person": "people",
    "quick": "quicker",
    "run": "ran",
    "seek": "sought",
    "slow": "slowly slower",
    "spend": "spent",
    "take": "took taken",
    "think": "thought",
}
_BASE = {form: base for base, forms in _IRREGULAR.items() for form in forms.split()}
_UNSTEMMED = {"careful", "carefully", "hardly", "likely", "mostly", "mainly", "position", "positions", "useful"}
"""Their stems would be those of words that mean something else."""
ITEM, NUMBERED_ITEM, NUMBER = "<item>", "<numbered>", "<number>"


class Word(NamedTuple):
    text: str
    """In small letters."""
    stem: str
    start: int
    end: int


def words_of(text: str) -> list[Word]:
    words = []
    for found in _WORD.finditer(text):
        written = found[0].casefold().replace("’", "'").replace("`", "'")
        if found["item"]:
            meaning = NUMBERED_ITEM if written[-1] in ".)" else ITEM
        else:
            meaning = NUMBER if found["number"] and written[-1].isdigit() else stem(written)
        words.append(Word(written, meaning, *found.span()))
    return words


def stems_of(text: str) -> tuple[str, ...]:
    return tuple(word.stem for word in words_of(text))


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    if _NEGATED.fullmatch(word):
        return "not"
    if _REFUSED.fullmatch(word):
        return "never"
    word = _PLURAL_IN_VES.sub(lambda found: f"{found[1]}f" if found[1] else f"{found[2]}fe", word.partition("'")[0])
    # A stemmer holds the word that it works on, so threads cannot share one.
    return word if word in _UNSTEMMED else str(snowballstemmer.stemmer("english").stemWord(_BASE.get(word, word)))
