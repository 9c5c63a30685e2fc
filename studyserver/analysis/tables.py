"""Every table and plot of one sample. It needs no database, and keeps what it has computed."""

from dataclasses import dataclass
from functools import cached_property

from studyserver.analysis.correlations import AMONG_SCORES, WITH_WORKLOAD
from studyserver.analysis.figures import Figure, Figures
from studyserver.analysis.lines import Line
from studyserver.analysis.sample import Sample
from studyserver.analysis.sections import Hypotheses, Techniques, correlation_lines


@dataclass(frozen=True)
class Tables:
    sample: Sample
    margin: float
    score: str
    """That of the plots and of the pairs of techniques."""
    stamp: str

    @cached_property
    def hypotheses(self) -> Hypotheses:
        return Hypotheses(self.sample, self.margin)

    @cached_property
    def figures(self) -> Figures:
        return Figures(self.sample, self.score, self.stamp)

    @cached_property
    def techniques(self) -> list[tuple[Techniques, Figure | None]]:
        scopes = [""] * (len(self.sample.tasks) > 1) + self.sample.tasks
        return [(Techniques(self.sample, task, self.score), self.figures.of_techniques(task)) for task in scopes]

    @cached_property
    def among_scores(self) -> list[Line]:
        return correlation_lines(self.sample, AMONG_SCORES)

    @cached_property
    def with_workload(self) -> list[Line]:
        is_asked = any(each["column"] == "tlx" for each in self.sample.spec["questionnaires"])
        return correlation_lines(self.sample, WITH_WORKLOAD) if is_asked else []

    @property
    def lines(self) -> list[Line]:
        techniques = [line for section, _ in self.techniques for line in section.lines]
        return [*self.hypotheses.lines, *techniques, *self.among_scores, *self.with_workload]
