"""A small paid study in which everything that can be exported has happened."""

import io
import zipfile
from types import SimpleNamespace

from django.contrib.auth.models import User

from assessments.coding import Code
from assessments.suggestion import METHOD
from studyserver.exports.downloads import prepare_download
from studyserver.participants.exclusion import decide
from studyserver.scoring.codes import save_code
from studyserver.scoring.models import Coding, Suggestion
from tests.harness import some_answer
from tests.paid_study import PAID, from_prolific
from tests.studyserver.calling import Caller

STUDY = "# The code is CDONE001.\n" + PAID.replace("domain: gridworld\n", "domain: gridworld\n    rover: easy\n")
TEXT = '=HYPERLINK("http://example.org"), "so"\r\n\r\nmushrooms 🍄'


def eventful(load):
    version = load(STUDY)
    keen = Caller(from_prolific(1)).go_to("explanation").answer({"viewed_ms": 9000, "presses": [700, 200]})
    keen.go_to("free_response").answer({"text": TEXT}).answer({"weights": {"gem": -9, "mud": 2}})
    pause = {"attempt": 0, "move": 3, "ms": 900, "cause": "away"}
    keen.go_to("demonstration").answer(some_answer(keen.step) | {"pauses": [pause]}).go_to("end")
    stopped = Caller(from_prolific(2)).go_to("preference").leave("stop")
    screened = Caller(from_prolific(3)).answer().answer({"values": [1, 30]})
    idle = Caller(from_prolific(4)).answer().time_out()

    ada, bo = (User.objects.create(username=name) for name in ("ada.lovelace", "bo.lindqvist"))
    text = keen.record.answers.get(kind="free_response")
    full = Code(
        stances={"mushroom": "seeks", "treasure": "avoids", "=speed": "matters"},
        more_important=[("mushroom", "=speed")],
    )
    save_code(text, ada, full)
    save_code(text, bo, Code())
    save_code(text, ada, Code(stances={"mushroom": "seeks"}), adjudicated=True)
    Coding.objects.filter(coder=ada, adjudicated=False).update(saw_suggestion=True)
    Suggestion.objects.create(answer=text, method=METHOD, code={"stances": {"food": "seeks"}}, evidence=[])
    decide(stopped.record, True, "Mrs Larch wrote in", ada)
    people = {"keen": keen, "stopped": stopped, "screened": screened, "idle": idle}
    return SimpleNamespace(version=version, ada=ada, bo=bo, **people)


def fetched(version, name, kind="real"):
    with prepare_download(version.study, kind, name, "test") as file:
        return io.BytesIO(file.read())


def unzipped(version, name, kind="real"):
    archive = zipfile.ZipFile(fetched(version, name, kind))
    return {entry.filename: archive.read(entry) for entry in archive.infolist() if not entry.is_dir()}
