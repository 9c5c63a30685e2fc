"""What is declared about a column, and the columns that the tables join on."""

from datetime import datetime
from typing import Literal, NamedTuple

Type = Literal["label", "text", "integer", "number", "boolean", "time"]
"""A label is made or checked by Rewardlab. Text is whatever someone typed, so a CSV file must guard it."""

FLAGS = {True: "true", False: "false", None: ""}


class Column(NamedTuple):
    name: str
    type: Type
    description: str
    unit: str = ""
    levels: tuple[str, ...] = ()
    span: tuple[float, float] | None = None

    @property
    def values(self) -> str:
        """Its levels or its span, in words."""
        return f"from {self.span[0]:g} to {self.span[1]:g}" if self.span else "; ".join(self.levels)


def iso(moment: datetime | None) -> str:
    """The database gives every time in UTC, with or without saying so."""
    return moment.isoformat("T", "milliseconds")[:23] + "Z" if moment else ""


PARTICIPANT = Column("participant", "label", "A random code for the person.")
VERSION = Column("version", "label", "The version of the study that they took: its number and the start of its hash.")
TASK = Column("task", "label", "The task's id. Empty for what happens outside any task.")
STEP = Column("step", "integer", "The step's place in this person's study, with consent as 0.")
OF_A_STEP = (PARTICIPANT, VERSION, TASK, STEP)
