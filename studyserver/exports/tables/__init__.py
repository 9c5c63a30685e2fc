"""Every table that is exported. None holds a platform id or a username."""

from studyserver.exports.tables.answers import ANSWERS, CHOICES, QUESTIONNAIRES, WEIGHTS
from studyserver.exports.tables.codes import CODES, COMPARISONS, STANCES
from studyserver.exports.tables.events import EVENTS
from studyserver.exports.tables.participants import PARTICIPANTS
from studyserver.exports.tables.scores import SCORES
from studyserver.exports.tables.trajectories import TRAJECTORIES

TABLES = {
    table.name: table
    for table in (
        *(SCORES, PARTICIPANTS, ANSWERS, WEIGHTS, CHOICES, TRAJECTORIES),
        *(CODES, STANCES, COMPARISONS, QUESTIONNAIRES, EVENTS),
    )
}
