"""Finds the names and the cues in a text."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from assessments.suggestion.cues import Cue, cue_at, cue_of
from assessments.suggestion.names import ARTICLES, Name
from assessments.suggestion.words import Word, stems_of

_MAX_GAP = 3
_MAX_LINK = 6
_NEVER_SKIPPED = stems_of("to be by for from any ( )")
_PLACING = stems_of("by touch against around")
_LINKING = stems_of("lie sit place locate find happen be")


@dataclass
class Token:
    """A name, a cue or any other word."""

    words: Sequence[Word]
    cue: Cue | None = None
    names: Sequence[Name] = ()
    """What it could mean."""
    beside: Sequence[Word] = ()
    """The words that say what the named thing is next to."""

    @property
    def span(self) -> tuple[int, int]:
        return self.words[0].start, (self.beside or self.words)[-1].end

    @property
    def stem(self) -> str:
        return self.words[0].stem

    @property
    def is_gerund(self) -> bool:
        return self.words[0].text.endswith("ing")

    @property
    def has_own_verb(self) -> bool:
        """Whether it is a name such as "eating apples"."""
        return len(self.words) > 1 and cue_at(self.words, 0) == (Cue.TAKE, 1) and cue_of(self.words[-1].stem) is None


class Tokenizer:
    def __init__(self, names: Sequence[Name]) -> None:
        self._by_first: dict[str, list[Name]] = defaultdict(list)
        for name in names:
            self._by_first[name.stems[0]].append(name)

    def tokens(self, words: Sequence[Word]) -> list[Token]:
        tokens, at = [], 0
        while at < len(words):
            cue, length = cue_at(words, at)
            names, name_length = self._names_at(words, at)
            if names and name_length >= length and (cue is None or name_length > 1 or _is_noun(words, at)):
                tokens.append(Token(words[at : at + name_length], None, names))
            else:
                tokens.append(Token(words[at : at + length], cue))
            at += len(tokens[-1].words)
        return self._with_places(tokens)

    def _names_at(self, words: Sequence[Word], at: int) -> tuple[list[Name], int]:
        lengths = [(name, _length(name, words, at)) for name in self._by_first.get(words[at].stem, ())]
        longest = max((length for _, length in lengths), default=0)
        return [name for name, length in lengths if length == longest > 0], longest

    def _with_places(self, tokens: Sequence[Token]) -> list[Token]:
        """In "apples that are next to water", the water is not talked about."""
        kept, at = [], 0
        while at < len(tokens):
            token, after = tokens[at], tokens[at + 1 : at + 2 + _MAX_LINK]
            length = _place_length(after, any(name.beside for name in token.names)) if token.names else 0
            token.beside = [word for each in after[:length] for word in each.words]
            kept.append(token)
            at += 1 + length
        return kept


def _length(name: Name, words: Sequence[Word], start: int) -> int:
    """How many words from `start` spell the name; 0 if they don't."""
    following = [word.stem for word in words[start + 1 : start + 4]]
    if len(name.stems) == 2 and following[2:] == [name.stems[1]] and cue_of(following[0]) in (Cue.AND, Cue.OR):
        return int(cue_of(following[1]) is None and not name.is_deed)  # "red and blue balls"
    at = start + 1
    for stem in name.stems[1:]:
        for word in words[at : at + _MAX_GAP + 1]:
            at += 1
            if word.stem == stem or (word.text == "ones" and len(name.stems) == 2 and not name.is_deed):
                break
            if cue_of(word.stem) is not Cue.FILLER or word.stem in _NEVER_SKIPPED:
                return 0
        else:
            return 0
    return at - start


def _is_noun(words: Sequence[Word], at: int) -> bool:
    """Whether an everyday word such as "well" is used as a name here."""
    if cue_of(words[at].stem) is not Cue.FILLER:
        return True
    before = words[at - 1].stem if at else ""
    after = words[at + 1].stem if at + 1 < len(words) else ""
    is_listed = cue_of(before) in (Cue.AND, Cue.COMMA, Cue.TAKE, Cue.AVOID, Cue.LIKE, Cue.THEN, Cue.THAN)
    return (
        before in ARTICLES
        or words[at].text.endswith("s")
        or after == "be"
        or cue_of(after) in (Cue.NUMBER, Cue.COLON, Cue.THAN)
        or (is_listed and cue_of(after) is not Cue.AVOID and after != "clear")
    )


def _place_length(after: Sequence[Token], is_expected: bool) -> int:
    """How many of the tokens after a name say where it is."""
    is_near = False
    for at, token in enumerate(after):
        if token.cue is Cue.NEAR or (is_expected and token.stem in (*_PLACING, "in", "on") and not is_near):
            is_near = True
        elif token.names and not is_near:
            # "grass with mud beside it"
            return at + 2 if at and is_expected and [each.cue for each in after[at + 1 : at + 2]] == [Cue.NEAR] else 0
        elif is_near and (token.names or token.cue is None):
            is_adjective = not token.names and any(each.names for each in after[at + 1 : at + 2])
            return at + 1 + is_adjective
        elif token.cue not in (Cue.FILLER, Cue.IT, Cue.THEM) and token.stem not in (*_LINKING, "which"):
            return 0
    return 0
