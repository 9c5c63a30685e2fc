"""Exports are whole, agree with each other, and say so."""

import hashlib
import io
import json
import re
import zipfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from studyserver.commands import exporting
from studyserver.errors import UserError
from studyserver.exports import export
from studyserver.exports.table import Table
from studyserver.exports.tables import TABLES
from studyserver.participants.exclusion import decide
from studyserver.participants.models import AuditEntry
from studyserver.scoring.models import Score
from tests.harness import enter, read_csv, skip_to
from tests.paid_study import QUICKSTART
from tests.psychds_rules import faults
from tests.studyserver.calling import Caller, exported, rows_in
from tests.studyserver.eventful import eventful

STUDY = "/admin/study/quickstart/"


def test_the_archive_has_counts_and_checksums_and_every_row_names_its_version(load, admin_client):
    load()
    early = Caller().answer()
    load(QUICKSTART.replace("15 minutes", "20 minutes"))
    Caller().go_to("free_response").answer({"text": "It likes mushrooms 🍄"}).go_to("end")
    early.go_to("end")
    archive = zipfile.ZipFile(io.BytesIO(admin_client.get(f"{STUDY}download/data.zip").getvalue()))
    files, log = json.loads(archive.read("manifest.json"))["files"], admin_client.get(f"{STUDY}log/").text
    assert sorted(archive.namelist()) == sorted([*files, "manifest.json"])
    assert [file["rows"] for file in files.values()][:-1] == [2, 2, 42, 20, 20, 8, 2, 2, 0, 14, 44]
    for name, file in files.items():
        assert len(rows_in(archive.read(name))) == file["rows"]
        assert hashlib.sha256(archive.read(name)).hexdigest() == file["sha256"]
        assert file["sha256"] in log
    tables = filter(None, (rows_in(archive.read(f"{name}.csv")) for name in TABLES))
    versions = [{(row["participant"], row["version"][:2]) for row in rows} for rows in tables]
    assert all(each == versions[0] > {(early.record.code, "v1")} for each in versions)
    assert {version for _, version in versions[0]} == {"v1", "v2"}


def test_someone_who_answers_between_scoring_and_the_snapshot_is_scored_too(version, monkeypatch):
    caller, refresh = Caller().go_to("preference"), export.refresh_scores
    monkeypatch.setattr(export, "refresh_scores", lambda people: (refresh(people), caller.go_to("end")))
    during = exported(version)
    assert during[0]["p"]
    assert exported(version) == during


def test_no_cell_of_the_scores_is_stale(version):
    person = Caller().go_to("end").record
    exported(version)
    decide(person, True, "Why not", "test")
    (score := Score.objects.get()).fr_auto = 0.25
    score.save()
    assert [(row["excluded"], row["fr_auto"]) for row in exported(version)] == [("true", "0.25")]


def test_score_puts_right_what_was_stored_and_says_how_much_changed(version, capsys):
    exporting.score("quickstart")
    assert "nothing to score" in capsys.readouterr().out
    first, *_ = (Caller().go_to("demonstration").record for _ in range(3))
    right = exported(version)
    first.scores.update(pe=0.123)
    Score.objects.last().delete()
    exporting.score("quickstart")
    assert capsys.readouterr().out.endswith("1 changed, 1 the same, 1 new.\n")
    assert (exported(version), first.scores.get().pe) == (right, float(right[0]["pe"]))


@pytest.mark.parametrize(
    ("form", "file"), [("csv", "scores.csv"), ("xlsx", "quickstart-data.xlsx"), ("psych-ds", "data")]
)
def test_the_command_writes_each_form_whole_or_not_at_all(version, form, file, tmp_path, monkeypatch, capsys):
    exporting.export("quickstart", tmp_path / "none", "real", form)
    assert "There are no real participants yet" in capsys.readouterr().out
    assert (tmp_path / "none" / file).exists()
    Caller().answer()
    monkeypatch.setattr(Table, "rows", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        exporting.export("quickstart", tmp_path / "failed", "real", form)
    assert (list((tmp_path / "failed").iterdir()), AuditEntry.objects.count()) == ([], 1)


def test_a_dataset_is_written_only_where_nothing_else_would_be_published(version, tmp_path):
    exporting.export("quickstart", tmp_path, "real", "psych-ds")
    files = {path.relative_to(tmp_path).as_posix(): path.read_bytes() for path in tmp_path.rglob("*.*")}
    assert list(faults(files)) == []
    with pytest.raises(UserError, match="not empty"):
        exporting.export("quickstart", tmp_path, "test", "psych-ds")


def test_the_page_explains_what_is_missing_and_its_links_keep_to_one_kind(load, admin_client):
    def page(path=""):
        return admin_client.get(f"{STUDY}export/{path}").text

    load(prepare=False)
    assert ("no real participants yet" in page(), "download/" in page()) == (True, False)
    assert "once it is prepared" in page("codebook/")
    load()
    Caller().answer()
    assert "No free response has been coded" in page()
    study = eventful(load)
    assert re.search(f"coder-{study.bo.pk}</code></th><td>bo.lindqvist", page())
    assert "What do you play <em>on</em>?" in page("codebook/?version=x")
    assert "What do you play" not in page("codebook/?version=1")
    links = re.findall(r'href="(.*?download/.*?)"', page())
    assert {admin_client.get(link).status_code for link in links} == {200}
    assert {link.rpartition("/")[2] for link in links} > {f"{name}.csv?kind=real" for name in TABLES}
    assert "no test runs yet" in page("?kind=test")
    for path in ("export/?kind=all", "download/scores.csv?kind=all", "download/manifest.json"):
        assert admin_client.get(STUDY + path).status_code == 404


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
    events = Counter(row["participant"] for row in read_csv(lab.folder / "out" / "events.csv") if row["step"])
    assert events == steps
