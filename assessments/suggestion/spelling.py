"""Mends the words that matter: slips of one letter, and spaces put in or left out."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from assessments.suggestion.cues import KNOWN
from assessments.suggestion.words import Word, stem, words_of

_OFTEN_MISTYPED = "avoid avoiding collect collecting dislike ignore important negative positive penalty priority reward"
# With no dictionary, a short word that is one slip from a name is more often another word: "stand" is not "sand".
_SHORTEST_SWAPPED, _SHORTEST_RESIZED, _SHORTEST_REPLACED = 4, 5, 7


class Speller:
    def __init__(self, names: Iterable[str]) -> None:
        phrases = [words_of(name) for name in (*names, *_OFTEN_MISTYPED.split())]
        self._right = {word.stem for phrase in phrases for word in phrase}
        self._openings = {word.text[:at] for phrase in phrases for word in phrase for at in range(3, len(word.text))}
        self._halves = {
            stem(first + b.text): (a.stem, b.stem)
            for phrase in phrases
            for a, b in pairwise(phrase)
            for first in (a.text, a.stem)
        }
        self._meant = {
            slip: word.stem
            for phrase in phrases
            for word in phrase
            if word.stem not in KNOWN or word.text in _OFTEN_MISTYPED.split()
            for form in _forms(word)
            for slip in _slips(form)
        }

    def mend(self, words: Sequence[Word]) -> list[Word]:
        mended: list[Word] = []
        for word in words:
            if mended and (whole := self._joined(mended[-1], word)):
                mended[-1] = whole
            elif word.stem in self._right or word.stem in KNOWN:
                mended.append(word)
            else:
                mended += [word._replace(stem=each) for each in self._halves.get(word.stem) or [self._guess(word)]]
        return mended

    def _joined(self, first: Word, second: Word) -> Word | None:
        text = first.text + second.text
        if first.text not in self._openings or len(second.text) < 3:
            return None
        whole = stem(text)
        is_one_word = whole in self._right and whole != first.stem and whole not in self._halves
        return Word(text, whole, first.start, second.end) if is_one_word else None

    def _guess(self, word: Word) -> str:
        for form in _forms(word):
            for key in (form, *(f"{form[:at]}*{form[at + 1 :]}" for at in range(1, len(form)))):
                if key in self._meant:
                    return self._meant[key]
        return word.stem


def _forms(word: Word) -> tuple[str, str]:
    return word.text.removesuffix("s"), word.stem


def _slips(word: str) -> Iterator[str]:
    """A star stands for any letter. People seldom get the first wrong, and a different last makes another word."""
    for at in range(1, len(word)):
        before, letter, after = word[:at], word[at], word[at + 1 :]
        if len(word) >= _SHORTEST_SWAPPED:
            yield before + after[:1] + letter + after[1:]
            yield before + letter * 2 + after
        if len(word) >= _SHORTEST_RESIZED and after:
            yield before + after
            yield f"{before}*{letter}{after}"
        if len(word) >= _SHORTEST_REPLACED and after:
            yield f"{before}*{after}"
