"""The stance that the words of one clause take toward the thing that it names."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import takewhile
from typing import NamedTuple

from assessments.coding import Stance
from assessments.suggestion.clauses import DEEDS, NEGATIONS, TELLING, cues_in
from assessments.suggestion.cues import Cue
from assessments.suggestion.tokens import Token
from assessments.suggestion.words import stems_of


class Sureness(IntEnum):
    NAMED = 0
    IMPLIED = 1
    DENIED = 2
    """Below STATED, since "it doesn't avoid apples, it collects them" is not indifference."""
    STATED = 3


class View(NamedTuple):
    stance: Stance
    sureness: Sureness


_SEEKS, _AVOIDS = View("seeks", Sureness.STATED), View("avoids", Sureness.STATED)
_IGNORES = View("ignores", Sureness.DENIED)
_ATTACKS = stems_of("kill catch chase attack destroy eat hit")


def view_of(tokens: Sequence[Token]) -> View:
    said, denied, is_refrained = _scopes(tokens)
    number = number_in(tokens)
    is_signed = any(token.cue is Cue.NUMBER and not token.words[0].text[0].isdigit() for token in tokens)
    if Cue.IGNORE in said or denied & {Cue.MATTER, Cue.MIND} or number == 0:
        return _IGNORES
    if Cue.LIKE in denied:
        return _AVOIDS
    if said & {Cue.LOSS, Cue.WORST} or (number or 0) < 0:
        return _SEEKS if is_refrained and Cue.AVOID not in said else _AVOIDS  # "loses points for not landing"
    if Cue.AVOID in said or is_refrained:
        return _AVOIDS
    if denied & TELLING - {Cue.IGNORE}:
        return _IGNORES
    if Cue.MIND in said or _is_attacker(tokens):
        return View("avoids", Sureness.IMPLIED)
    if said & {Cue.TAKE, Cue.LIKE, Cue.GAIN, Cue.BEST} or is_signed:
        return _SEEKS
    if Cue.MATTER in said and not said & {Cue.AIM, Cue.MOST}:
        return View("matters", Sureness.IMPLIED)
    has_dash = any(token.stem in ("-", "–") for token in tokens)  # "mud - 3" could have either sign
    if said & {Cue.AIM, Cue.MEET, Cue.MOST} or (number and not has_dash):
        return View("seeks", Sureness.IMPLIED)
    return View("matters", Sureness.IMPLIED if denied else Sureness.NAMED)


def number_in(tokens: Sequence[Token]) -> float | None:
    """What the thing is said to be worth. "Collects 3 apples" and "visits buoy 2" count things, not points."""
    for at, token in enumerate(tokens):
        if token.cue is Cue.NUMBER:
            text = token.words[0].text
            is_counting = any(each.names for each in tokens[at + 1 : at + 2]) or any(
                each.cue in (*DEEDS, Cue.AVOID) for each in tokens
            )
            if not text[0].isdigit() or not is_counting or cues_in(tokens) & {Cue.GAIN, Cue.LOSS}:
                return float(text.lstrip("+-−–")) * (-1 if text[0] in "-−–" else 1)
            return None
    return None


def _scopes(tokens: Sequence[Token]) -> tuple[set[Cue], set[Cue], bool]:
    """The cues that are affirmed, those that are negated, and whether the agent holds back from the thing."""
    said: set[Cue] = set()
    denied: set[Cue] = set()
    negation: Token | None = None
    is_refrained = False
    for at, token in enumerate(tokens):
        if token.cue in NEGATIONS:
            negation = None if negation and not denied else token
        elif token.names:
            if at and tokens[at - 1].cue in (Cue.LESS, Cue.LEAST):
                said.add(Cue.AVOID)
            if token.has_own_verb:
                (denied if negation else said).add(Cue.TAKE)
            if negation and (denied or token.is_gerund or not cues_in(tokens[at:]) & TELLING):
                # The negation is spent. Otherwise it reaches on, as in "I don't think mud matters".
                is_refrained = denied <= DEEDS and (
                    denied != {Cue.TAKE}
                    or _is_deliberate(negation, tokens)
                    or bool(said & {Cue.LOSS, Cue.GAIN, Cue.MATTER})
                )
                denied, negation = set() if is_refrained else denied, None
        elif token.cue:
            (denied if negation and token.cue in TELLING else said).add(token.cue)
    if _is_kept_low(tokens) or (negation and not denied and negation.words[0].text == "no"):  # "mud: no"
        said.add(Cue.AVOID)
    if negation and denied and denied <= DEEDS and (Cue.MEET in denied or negation.cue is Cue.NEVER):
        return said, set(), True  # "mud is never stepped on"
    return said, denied, is_refrained


def _is_attacker(tokens: Sequence[Token]) -> bool:
    """As in "it gets killed by lava" and "lava kills it"."""
    is_passive = any(token.cue is Cue.MEET and token.words[-1].stem == "by" for token in takewhile(_is_no_name, tokens))
    return is_passive or any(
        name.names and verb.stem in _ATTACKS and victim.stem in ("it", "him", "her", "you")
        for name, verb, victim in zip(tokens, tokens[1:], tokens[2:], strict=False)
    )


def _is_no_name(token: Token) -> bool:
    return not token.names


def _is_kept_low(tokens: Sequence[Token]) -> bool:
    stems = {token.stem for token in tokens if token.cue}
    return "keep" in stems and bool(stems & {"low", "down"})


def _is_deliberate(negation: Token, tokens: Sequence[Token]) -> bool:
    is_order = negation is tokens[0] and negation.words[0].text in ("don't", "dont")
    return negation.cue is Cue.NEVER or is_order
