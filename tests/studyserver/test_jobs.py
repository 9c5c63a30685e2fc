from datetime import timedelta

import pytest
from django.utils import timezone

from studyserver.jobs.execution import recover_silent, run_job
from studyserver.jobs.models import Job
from studyserver.studies.models import StoredMaterial
from tests.paid_study import QUICKSTART

pytestmark = pytest.mark.django_db


def append_line(path):
    with open(path, "a") as file:  # noqa: PTH123
        file.write("ran\n")


def job_writing(path, **fields):
    function = "tests.studyserver.test_jobs.append_line"
    return Job.objects.create(key=str(path), label="Write", function=function, arguments={"path": str(path)}, **fields)


def state_of(job):
    job.refresh_from_db()
    return job.state


def test_a_job_waits_for_the_one_it_needs_and_runs_once(tmp_path):
    first = job_writing(tmp_path / "first")
    second = job_writing(tmp_path / "second", after=first)
    run_job(second.pk, "worker")
    assert state_of(second) == "queued"
    for job in (first, first, second, second):
        run_job(job.pk, "worker")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["ran\n", "ran\n"]


def test_a_failed_job_shows_its_cause_and_can_be_retried(tmp_path, admin_client):
    job = job_writing(tmp_path / "missing" / "file")
    run_job(job.pk, "worker")
    assert "FileNotFoundError" in admin_client.get("/admin/jobs/job/").text
    assert "Traceback" in admin_client.get(f"/admin/jobs/job/{job.pk}/change/").text
    (tmp_path / "missing").mkdir()
    admin_client.post("/admin/jobs/job/", {"action": "retry", "_selected_action": [job.pk]})
    run_job(job.pk, "worker")
    assert (state_of(job), job.error) == ("done", "")


@pytest.mark.parametrize(("silence", "attempts", "state"), [(10, 1, "running"), (40, 1, "queued"), (40, 3, "failed")])
def test_a_silent_workers_job_is_taken_back(tmp_path, silence, attempts, state):
    heartbeat = timezone.now() - timedelta(seconds=silence)
    job = job_writing(tmp_path / "file", state="running", attempts=attempts, heartbeat=heartbeat)
    recover_silent()
    assert state_of(job) == state


def test_a_study_opens_only_when_its_materials_are_ready(load, client):
    load(prepare=False)
    page = client.get("/s/quickstart/")
    assert (page.status_code, "not taking people just now" in page.text) == (403, True)
    load()
    assert client.get("/s/quickstart/").status_code == 200


def test_a_refused_reward_keeps_the_study_shut_and_says_why(load, client, admin_client):
    version = load(QUICKSTART + "demonstration: {scenarios: 1, min_best_over_penalty: 100}\n")
    assert client.get("/s/quickstart/").status_code == 403
    assert "Lower “min_best_over_penalty”" in admin_client.get("/admin/study/quickstart/").text
    assert not StoredMaterial.objects.filter(key=version.materials["park"]["demonstration"]).exists()
    admin_client.post("/admin/study/quickstart/retry/")
    assert "Preparing version 1" in admin_client.get("/admin/study/quickstart/").text
