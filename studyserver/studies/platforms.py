"""How each recruitment platform sends people here. docs/recruiting.md has the sources."""

from typing import NamedTuple

# No brace, bracket, “%” or “$”, so a placeholder that was never filled in cannot pass as an id.
ANY_ID = r"[A-Za-z0-9_.:~@+/=-]{1,128}"


class Platform(NamedTuple):
    name: str = ""
    """What participants know it as."""
    parameter: str = ""
    """The part of the link that holds the person's id."""
    pattern: str = ANY_ID
    references: tuple[str, ...] = ()
    """Other parts of the link that help to find the person on the platform."""
    query: str = ""
    """What the researcher's link must end in."""
    takes_returns: bool = False
    """Whether someone who leaves early hands their place back there."""


PLATFORMS = {
    "open": Platform(),
    "prolific": Platform(
        "Prolific",
        "PROLIFIC_PID",
        "[A-Za-z0-9]{24}",
        ("STUDY_ID", "SESSION_ID"),
        "?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}",
        takes_returns=True,
    ),
    "sona": Platform("SONA", "id", "[1-9][0-9]{1,6}", query="?id=%SURVEY_CODE%"),
    # Connect adds its parameters to the link itself.
    "connect": Platform("Connect", "participantId", references=("assignmentId", "projectId"), takes_returns=True),
    "panel": Platform(),
    "lab": Platform(parameter="key"),
}
