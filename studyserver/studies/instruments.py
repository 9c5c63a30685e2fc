"""The built-in questionnaires, written as a study file would write them. docs/questionnaires.md gives their sources."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from domains.material import Json
from explanations.phrases import fill

Words = Mapping[str, str]

WORDS = {
    "likert_1": "Strongly disagree",
    "likert_2": "Disagree",
    "likert_3": "Neither agree nor disagree",
    "likert_4": "Agree",
    "likert_5": "Strongly agree",
    "attention_item": "To show that you are reading each statement, please choose “{option}” here.",
    "comprehension_title": "Check that the task is clear",
    "comprehension_intro": "The {agent} gains points for some things and loses points for others. It always takes the "
    "route that earns it the **most points**. Your job is to work out **what it gets points for**. When you steer it, "
    "take the route that **it would choose**.",
    "comprehension_route": "Which route does the {agent} take?",
    "comprehension_route_1": "Always the shortest one",
    "comprehension_route_2": "The one that earns it the most points",
    "comprehension_route_3": "One picked at random",
    "comprehension_job": "What is your job?",
    "comprehension_job_1": "To finish as fast as I can",
    "comprehension_job_2": "To teach the {agent} what I like",
    "comprehension_job_3": "To work out what the {agent} gets points for",
    "confidence_title": "How sure are you?",
    "confidence_intro": "Click or tap the line to place your answer.",
    "confidence_item": "How sure are you that you know what the {agent} gets points for?",
    "confidence_low": "Not at all sure",
    "confidence_high": "Completely sure",
    "tlx_title": "How was that for you?",
    "tlx_intro": "Think of the part that you have just done. Click or tap each line to place your answer.",
    "tlx_mental": "**Mental demand.** How much thinking, deciding and remembering did it take?",
    "tlx_physical": "**Physical demand.** How much bodily activity did it take?",
    "tlx_temporal": "**Temporal demand.** How pressed for time did you feel?",
    "tlx_performance": "**Performance.** How well do you think you did?",
    "tlx_effort": "**Effort.** How much work did it take to do as well as you did?",
    "tlx_frustration": "**Frustration.** How annoyed, stressed or put off did you feel?",
    "tlx_low": "Low",
    "tlx_high": "High",
    "tlx_good": "Good",
    "tlx_poor": "Poor",
    "satisfaction_title": "What you were shown",
    "satisfaction_intro": "Think of the page about the {agent} that came just before the questions.",
    "satisfaction_understand": "It helped me to understand what the {agent} wants.",
    "satisfaction_content": "I am content with how it presented things.",
    "satisfaction_detail": "It went into enough detail.",
    "satisfaction_complete": "It left out nothing that I needed.",
    "satisfaction_useful": "It was of use when I answered the questions.",
    "demographics_title": "About you",
    "demographics_age": "How old are you, in years?",
    "demographics_gender": "What is your gender?",
    "demographics_gender_1": "Woman",
    "demographics_gender_2": "Man",
    "demographics_gender_3": "Non-binary",
    "demographics_gender_4": "Another gender",
    "demographics_education": "What is the highest level of education that you have finished?",
    "demographics_education_1": "Less than secondary school",
    "demographics_education_2": "Secondary school",
    "demographics_education_3": "Vocational training or some college",
    "demographics_education_4": "A bachelor’s degree",
    "demographics_education_5": "A postgraduate degree",
    "demographics_experience": "How much have you studied or worked with AI or robots?",
    "demographics_experience_1": "Not at all",
    "demographics_experience_2": "A little",
    "demographics_experience_3": "A fair amount",
    "demographics_experience_4": "A great deal",
}


def numbered(words: Words, stem: str) -> list[str]:
    return [words[name] for name in WORDS if name.rpartition("_")[0] == stem and name[-1].isdigit()]


def _choice(words: Words, stem: str) -> Json:
    return {"id": stem.rpartition("_")[2], "type": "choice", "text": words[stem], "options": numbered(words, stem)}


def _slider(id: str, text: str, low: str, high: str) -> Json:
    return {"id": id, "type": "slider", "text": text, "min": 0, "max": 100, "step": 5, "low": low, "high": high}


def attention_item(words: Words) -> Json:
    text = fill(words["attention_item"], option=words["likert_2"])
    return {"id": "attention", "type": "likert", "text": text, "expected": words["likert_2"]}


def _comprehension(words: Words) -> list[Json]:
    right = {"comprehension_route": 2, "comprehension_job": 3}
    return [_choice(words, stem) | {"correct": words[f"{stem}_{number}"]} for stem, number in right.items()]


def _confidence(words: Words) -> list[Json]:
    return [_slider("confidence", words["confidence_item"], words["confidence_low"], words["confidence_high"])]


def _tlx(words: Words) -> list[Json]:
    # Performance runs from good to poor, so a higher mark always means more load and nothing is reversed.
    ends = {"performance": (words["tlx_good"], words["tlx_poor"])}
    return [
        _slider(scale, words[f"tlx_{scale}"], *ends.get(scale, (words["tlx_low"], words["tlx_high"])))
        for scale in ("mental", "physical", "temporal", "performance", "effort", "frustration")
    ]


def _satisfaction(words: Words) -> list[Json]:
    aspects = ("understand", "content", "detail", "complete", "useful")
    return [{"id": aspect, "type": "likert", "text": words[f"satisfaction_{aspect}"]} for aspect in aspects]


def _demographics(words: Words) -> list[Json]:
    age = {"id": "age", "type": "number", "text": words["demographics_age"], "min": 1, "max": 120, "step": 1}
    choices = [_choice(words, f"demographics_{name}") for name in ("gender", "education", "experience")]
    return [item | {"optional": True} for item in (age, *choices)]


class Instrument(NamedTuple):
    stem: str
    """Its title and introduction are the words STEM_title and STEM_intro."""
    when: str
    items: Callable[[Words], list[Json]]
    is_scale: bool = False
    """Whether the mean of its items is exported, in a column named by the stem."""


INSTRUMENTS = {
    "comprehension": Instrument("comprehension", "after_instructions", _comprehension),
    "confidence": Instrument("confidence", "after_task", _confidence, is_scale=True),
    "nasa-tlx": Instrument("tlx", "after_task", _tlx, is_scale=True),
    "satisfaction": Instrument("satisfaction", "after_task", _satisfaction, is_scale=True),
    "attention": Instrument("questionnaire", "after_task", lambda words: [attention_item(words)]),
    "demographics": Instrument("demographics", "end", _demographics),
}
