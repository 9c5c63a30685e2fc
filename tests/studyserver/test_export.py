"""Exports are whole, agree with each other, and say so."""

import hashlib
import io
import json
import zipfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from studyserver.scoring.tables import TABLES

from studyserver.scoring import export
from tests.harness import enter, read_csv, skip_to
from tests.paid_study import QUICKSTART
from tests.studyserver.calling import Caller, exported


def test_the_archive_has_counts_and_checksums_and_every_row_names_its_version(load, admin_client):
    load()
    early = Caller().answer()
    load(QUICKSTART.replace("15 minutes", "20 minutes"))
    Caller().go_to("free_response").answer({"text": "🍄"}).go_to("end")
    early.go_to("end")
    for query, start in (("", b"participant,"), ("?excel", b"\xef\xbb\xbfparticipant,")):
        reply = admin_client.get(f"/admin/study/quickstart/download/data.zip{query}")
        archive = zipfile.ZipFile(io.BytesIO(reply.getvalue()))
        files = json.loads(archive.read("manifest.json"))["files"]
        assert [file["rows"] for file in files.values()] == [2, 2, 42, 14]
        for name, file in files.items():
            assert archive.read(name).startswith(start)
            assert hashlib.sha256(archive.read(name)).hexdigest() == file["sha256"]
            assert file["sha256"] in admin_client.get("/admin/study/quickstart/log/").text
    versions = [
        {(row["participant"], row["version"][:2]) for row in exported(early.record.version, name)} for name in TABLES
    ]
    assert all(each == versions[0] > {(early.record.code, "v1")} for each in versions)
    assert {version for _, version in versions[0]} == {"v1", "v2"}


def test_someone_who_answers_between_scoring_and_the_snapshot_is_scored_too(version, monkeypatch):
    caller, refresh = Caller().go_to("preference"), export.refresh_scores
    monkeypatch.setattr(export, "refresh_scores", lambda people: (refresh(people), caller.go_to("end")))
    during = exported(version)
    assert during[0]["p"]
    assert exported(version) == during


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_an_export_taken_while_people_answer_is_one_moment_in_every_file(lab, database, request):
    if database == "postgresql":
        lab.env["DATABASE_URL"] = request.getfixturevalue("postgres_url")
    done = Event()

    def keep_answering():
        while not done.is_set():
            skip_to(server, enter(server), lambda _: done.is_set())

    with lab.serving() as server, ThreadPoolExecutor(2) as crowd:
        people = [crowd.submit(keep_answering) for _ in range(2)]
        try:
            scores = lab.export()
        finally:
            done.set()
        assert [person.result() for person in people] == [None, None]
    participants, answers = (read_csv(lab.folder / "out" / name) for name in ("participants.csv", "answers.csv"))
    steps = Counter(row["participant"] for row in answers)
    assert len(steps) > 2
    assert {row["participant"]: int(row["untraced_steps"]) for row in participants} == steps
    assert {row["participant"]: (bool(row["pe"]), row["finished"] == "true") for row in scores} == {
        code: (count >= 16, count == 21) for code, count in steps.items()
    }
