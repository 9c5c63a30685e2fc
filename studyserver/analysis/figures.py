"""Which plots a sample has, and their captions. Nothing is drawn until a file is asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from studyserver.analysis.correlations import AMONG_SCORES, WITH_WORKLOAD, Pair
from studyserver.analysis.questions import INTERACTION, MODALITIES, Question, modality_weights, questions
from studyserver.analysis.sample import Sample, label

FORMS = {"svg": "image/svg+xml", "pdf": "application/pdf", "png": "image/png"}
PIXELS_PER_INCH = 100


@dataclass(frozen=True)
class Figure:
    name: str
    title: str
    key: str
    """How to read it."""
    inches: tuple[float, float]
    subject: Question | str | Sequence[Pair]
    """The modalities in a question's tasks, the techniques in a task (or in all, if empty), or pairs of scores."""

    @property
    def pixels(self) -> list[int]:
        return [round(PIXELS_PER_INCH * side) for side in self.inches]


@dataclass(frozen=True)
class Figures:
    """A plot that would have no point is left out."""

    sample: Sample
    score: str
    stamp: str
    _drawn: dict[tuple[str, str], bytes] = field(default_factory=dict)

    @cached_property
    def of_tasks(self) -> list[Figure]:
        """A study with no contrast has a plot for each task."""
        names = (INTERACTION,) if self.sample.spec["contrasts"] else ("H1", "H2")
        return self._of_modalities(names)

    @cached_property
    def of_situation(self) -> list[Figure]:
        return self._of_modalities(("H3",))

    def of_techniques(self, task: str) -> Figure | None:
        tasks, rows = [task] if task else self.sample.tasks, max(len(self.sample.names), 4)
        title = f"{label(self.score)} by condition" + (f" in “{task}”" if task else ", averaged over tasks")
        key = "Each small mark is a person, and each large one a mean with its 95% interval."
        figure = Figure(f"techniques-{task}" if task else "techniques", title, key, (5.2, 1.3 + 0.42 * rows), task)
        return figure if self._has(self.score, tasks) else None

    @cached_property
    def of_scores(self) -> Figure | None:
        return self._of_pairs("scores", "The four scores against each other", (6.6, 4.5), AMONG_SCORES)

    @cached_property
    def of_workload(self) -> Figure | None:
        figure = self._of_pairs("workload", "Understanding against workload", (6.6, 2.5), WITH_WORKLOAD)
        return figure if self._has("tlx", self.sample.tasks) else None

    @cached_property
    def by_name(self) -> dict[str, Figure]:
        scopes = [""] * (len(self.sample.tasks) > 1) + self.sample.tasks
        every = [*self.of_tasks, *self.of_situation, *map(self.of_techniques, scopes), self.of_scores, self.of_workload]
        return {figure.name: figure for figure in every if figure}

    def draw(self, figure: Figure, form: str) -> bytes:
        from studyserver.analysis.plots import draw

        if (figure.name, form) not in self._drawn:
            self._drawn[figure.name, form] = draw(self, figure, form)
        return self._drawn[figure.name, form]

    def _of_modalities(self, hypotheses: Sequence[str]) -> list[Figure]:
        if not any(modality_weights(self.sample.spec, modality).any() for modality in MODALITIES):
            return []
        return [
            Figure(
                "-".join(["modalities", *question.tasks]),
                f"{label(self.score)} by modality and {question.title.lower()}"
                if len(question.tasks) > 1
                else f"{label(self.score)} by modality in {question.where}",
                "Each small mark is a person. Each large one weighs the techniques equally, and has its 95% interval.",
                (3.6, 3.5),
                question,
            )
            for question in questions(self.sample.spec)
            if question.hypothesis in hypotheses and self._has(self.score, question.tasks)
        ]

    def _of_pairs(self, name: str, title: str, inches: tuple[float, float], pairs: Sequence[Pair]) -> Figure | None:
        averaged = ", averaged over their tasks" * (len(self.sample.tasks) > 1)
        key = (
            f"Each mark is a person{averaged}. Above each panel is Spearman’s correlation with its 95% interval; "
            "the line is the least-squares fit, with its 95% band."
        )
        return Figure(name, title, key, inches, pairs) if len(self.sample) else None

    def _has(self, score: str, tasks: Sequence[str]) -> bool:
        return not np.isnan(self.sample.score(score)[:, [self.sample.tasks.index(task) for task in tasks]]).all()
