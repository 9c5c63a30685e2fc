"""The English in which people say what an agent wants. None of it belongs to one world.

Phrases match by their stems, the longest first. "go|head for|to" stands for four of them.
"""

from collections.abc import Sequence
from enum import Enum
from itertools import product

from assessments.suggestion.words import ITEM, NUMBER, NUMBERED_ITEM, Word, stems_of

_MOVE = "go|move|head|walk|run|fly|drive|steer|travel|turn|swerve|navigate|veer|route|path|work"


class Cue(Enum):
    # What the agent does about a thing.
    TAKE = f"""collect, gather, grab, get, eat, consume, gobble, devour, pick, pick up, take, obtain, acquire, fetch,
        retrieve, catch, capture, chase, hunt, pursue, seek, find, reach, visit, approach, target, attack, kill,
        eliminate, destroy, defeat, clear, clean, harvest, forage, scoop, snatch, drop|tick|cross|check off, edible,
        hoard, rescue, deliver, complete, finish, achieve, maximise, maximize, max, {_MOVE} for|after|to|toward|into,
        toward, look|search|aim for, be after, out of its|his|the way, drawn|attracted to, beeline, stick to,
        as many|much"""
    MEET = f"""step, touch, hit, enter, cross, through, use, spend, waste, burn, meet, bump, collide, stay, keep,
        remain, maintain, {_MOVE} on|onto|in|over|near|across, run|bump|fall into, get eaten|caught|hit|killed,
        get|be eaten|caught|hit|killed|chased|attacked by"""
    AIM = """goal, aim, objective, purpose, mission, strategy, try, attempt, priority, prioritise, prioritize, focus,
        deliberately, intend"""
    LIKE = """like, love, want, enjoy, prefer, preference, favour, favor, favourite, favorite, desire, need, keen, fond,
        good, great, nice, better, value, motivated, obsessed, fan of, yes, attract, appealing, encourage,
        not resist, not get enough"""
    AVOID = f"""avoid, dodge, evade, escape, flee, shun, hate, dislike, detest, fear, afraid, scared, wary, averse,
        aversion, allergic, repel, prevent, minimise, minimize, reduce, limit, conserve, save, bypass, circumvent, hide,
        away, alone, off, {_MOVE}|get|detour|skirt|way around|round, skirt, stay|keep|steer|well clear, clear of,
        stay|keep out, keep its|his|her|their|a distance, watch|look out, other|opposite way|direction, beware,
        careful|cautious of|about|with|around, run from, minimum, minimal, as little|few, sparingly, economical,
        efficient, wide berth, as far|rarely as, far from, no other way|choice|option, last resort, discourage, deter,
        divert"""
    IGNORE = """ignore, disregard, neglect, skip, indifferent, neutral, irrelevant, unimportant, meaningless, worthless,
        useless, pointless, harmless, uninterested, unbothered, regardless, oblivious, zero, be fine, fine with|to,
        past, pass by|up,
        right|straight through|over, happy|willing to, happily, tolerate, worth|do|mean|give nothing, be|= nothing,
        no point|points, not|could care less, either way, even if, without a care"""
    # What the thing is worth.
    GAIN = """reward, point, pts, score, bonus, gain, earn, worth, valuable, positive, plus, benefit, beneficial, boost,
        increase, give, add, award, win, profit, desirable, useful, helpful"""
    LOSS = """bad, worse, negative, minus, penalty, penalise, penalize, punish, lose, cost, costly, expensive, deduct,
        subtract, decrease, hurt, harm, harmful, damage, danger, dangerous, risky, terrible, awful, deadly, undesirable,
        point|score away|off|down, take away|off, lower the|its|your score|reward, fewer|less point, no go|no, trap,
        threat, forbidden, go down with|for|when, score|reward|point drop|fall, score|reward|point go down"""
    MATTER = """matter, important, care, interest, count, factor, relevant, affect, effect, impact, influence, depend,
        difference, consider, attention, concern, notice, into account, to do with, based on, number|amount of,
        how many|much|far|often, whether"""
    MIND = "mind, bother, worry, problem, issue, fussed, faze"
    # Negation. NEVER is deliberate: "doesn't collect" is indifference, and "tries not to collect" is not.
    NOT = "not, no, neither, nothing, none, hardly, barely, rarely, seldom, miss, fail to, not so|as much"
    NEVER = "never, not to, to not, refuse, will|would|should|must not, stop, refrain, reluctant, try|rather not"
    # How much.
    MOST = """most, mostly, mainly, main, primary, primarily, top, highest, biggest, above all|everything|anything,
        especially, foremost, first, 1st, number one, most of all"""
    BEST = "best"
    WORST = "worst"
    LITTLE = """a little|bit|few, slight, small, weak, minor, mild, somewhat, secondary, second, 2nd, lesser,
        occasionally, not worth as|so much"""
    LESS = "less, fewer, few, little, low, lower"
    LEAST = "least, lowest, smallest, lastly, third, 3rd"
    RANKED = """most important first, in order of, order of importance|priority|preference, ranked, ranking,
        most|best|highest to least|worst|lowest, most important to least, descending order"""
    # What joins clauses.
    STOP = ". , ! , ? , ;"
    LINE = "<line>"
    COMMA = "<comma>, —"
    COLON = ":, =, -, –, ->, =>, →"
    AND = "and, &, +, /, as well as, also, along with, so do|be, same for|with, same goes for, including, such as"
    OR = "or, nor"
    BUT = "but, <comma> only, however, though, although, yet, whereas"
    WHILE = "while, whilst, because, since, so, as|so long as, before, after, until, unless, otherwise, once, which"
    WITHOUT = "without"
    EXCEPT = "rather than, instead of, except, apart from, other than, as opposed to"
    THAN = "than, >, ahead of, compared to|with"
    UNDER = "<, not as|so important|valuable|good as"
    THEN = "then, followed by, after that, next, finally"
    ITEM = "<item>"
    NUMBERED = "<numbered>"
    # The rest.
    NUMBER = "<number>"
    NEAR = "next|close|adjacent to, near, nearby, beside, alongside, adjacent, bordering, neighbouring, neighboring"
    THEM = "them, they, those, these, both"
    IT = "it, that"
    SUPPOSED = "would|might think|expect, expected, assumed, supposed to"
    IDIOM = """not know|sure|certain|tell|remember|understand, not really know|sure, no idea|clue, not only|just,
        seem|look|feel|be|something|act like, like a|it|they, at all cost|time, at least|first|time|most, in order to,
        every|each|this|one|some|same|whole|first|next|any|several|many time, all|of the time, from time to time,
        as well, as possible, in turn, turn out, a good|great deal|job, at some|one|this|that point, kind|sort of,
        most of, for the most part, of course,
        as much as possible, as much as it|he|they can, right|straight away"""
    FILLER = """the, a, an, any, all, some, every, each, its, his, her, their, other, many, more, much, lots, of, to,
        be, do, have, can, could, will, would, should, may, might, must, i, he, she, you, we, this, there, in, on, at,
        by, for, from, with, into, onto, over, up, down, out, about, around, round, as, if, when, whenever, where, what,
        how, too, very, really, just, only, even, still, always, usually, often, sometimes, maybe, perhaps, probably,
        possibly, definitely, quite, pretty, well, again, seem, appear, think, believe, guess, go, move, make, etc,
        thing, item, object, one, tile, square, cell, space, area, zone, patch, spot, stuff, anything, something, right,
        left, back, way, shall, else, everything, (, )"""


def _phrases(cue: Cue) -> list[tuple[str, ...]]:
    marks = {"<line>": "\n", "<comma>": ",", "<item>": ITEM, "<numbered>": NUMBERED_ITEM, "<number>": NUMBER}
    return [
        tuple(marks.get(word) or (stems_of(word) or (word,))[0] for word in words)
        for phrase in cue.value.split(",")
        for words in product(*(choice.split("|") for choice in phrase.split()))
    ]


_CUES = {phrase: cue for cue in Cue for phrase in _phrases(cue)}
_OPENINGS = {phrase[:length] for phrase in _CUES for length in range(1, len(phrase) + 1)}
KNOWN = {stem for phrase in _CUES for stem in phrase}
"""Everyday words, which are never taken for a mistyped name."""


def cue_of(stem: str) -> Cue | None:
    return _CUES.get((stem,))


def cue_at(words: Sequence[Word], at: int) -> tuple[Cue | None, int]:
    """The longest cue that starts here, and how many words it takes. A word that starts none takes one."""
    found: tuple[Cue | None, int] = None, 1
    phrase: tuple[str, ...] = ()
    while at + len(phrase) < len(words) and (phrase := (*phrase, words[at + len(phrase)].stem)) in _OPENINGS:
        if phrase in _CUES:
            found = _CUES[phrase], len(phrase)
    return found
