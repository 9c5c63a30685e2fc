"""The real command, with real processes, databases and brokers."""

import json
import os
import re
import signal
import stat
from collections import Counter

import pytest

from tests.harness import Lab, call, enter, free_port, is_listening, wait_for
from tests.paid_study import QUICKSTART


def job_states(lab):
    return Counter(state for (state,) in lab.query("SELECT state FROM jobs_job"))


@pytest.fixture
def loaded(tmp_path):
    lab = Lab(tmp_path)
    assert "Next: rewardlab prepare quickstart" in lab.load(QUICKSTART)
    return lab


def test_prepare_shows_progress_and_does_not_repeat_work(prepared, lab):
    assert "14/14" in prepared.first_output
    assert re.fullmatch(r"quickstart version 1 \(\w{12}\) is ready.\n", lab.run("prepare", "quickstart"))


def test_pilot_and_export(lab):
    lab.run("pilot", "quickstart", "--participants", 7)
    rows = lab.export("--pilot")
    assert {(row["technique"], row["modality"], row["domain"], row["c"]) for row in rows} == {
        *((name, "feature", "gridworld", "4.0") for name in ("direct", "subset", "abstraction")),
        *((name, "policy", "gridworld", "4.0") for name in ("trajectories", "summary", "factored")),
        ("none", "none", "gridworld", "4.0"),
    }
    assert lab.export() == []


def test_an_invalid_file_stores_nothing(tmp_path):
    lab = Lab(tmp_path)
    (tmp_path / "bad.yaml").write_text(QUICKSTART.replace("- summary", "- sumary"), encoding="utf-8")
    for command in ("validate", "load"):
        assert re.fullmatch(r"bad.yaml:\d+: .*Did you mean “summary”\?\n", lab.run(command, "bad.yaml", succeeds=False))
    assert "No such file" in lab.run("load", "absent.yaml", succeeds=False)
    assert not lab.data.exists()
    assert "There is no study “bad”" in lab.run("prepare", "bad", succeeds=False)


def test_the_models_have_their_migrations(lab):
    assert "No changes" in lab.run("makemigrations", "--check", "--dry-run")


def test_the_demo_is_private_by_default(lab):
    with lab.serving() as first:
        assert f"{first.url}/s/quickstart/" in first.output()
        assert call(first, "/healthz") == (200, "ok\n")
        assert "URLconf" not in call(first, "/nowhere/")[1]
        assert call(first, "/healthz", Host="example.org")[0] == 400
        assert "already in use" in lab.run("demo", "--port", first.port, succeeds=False)
        first.send_signal(signal.SIGINT)
        assert first.wait(20) == 0
    with lab.serving() as second:
        assert len(second.password) >= 16
        assert second.password != first.password
    for name in ("secret_key", "rewardlab.sqlite3"):
        assert stat.S_IMODE((lab.data / name).stat().st_mode) == 0o600


def test_an_acknowledged_answer_survives_a_kill(lab):
    with lab.serving("serve") as server:
        token = enter(server)
        assert call(server, "/api/answers/", token, {"step": 0, "answer": {"agreed": True}})[0] == 201
        server.kill()
        wait_for(lambda: not is_listening(server.port))
    with lab.serving("serve", server.port) as server:
        assert json.loads(call(server, "/api/step/", token)[1])["kind"] == "introduction"


def test_serve_prepares_a_loaded_study_by_itself(loaded):
    with loaded.serving("serve") as server:
        wait_for(lambda: call(server, "/s/quickstart/")[0] == 200)
    assert job_states(loaded) == {"done": 14}


def test_an_interrupted_preparation_leaves_no_job_stuck(loaded):
    with loaded.background("prepare", "quickstart") as preparing:
        wait_for(lambda: job_states(loaded)["running"])
        os.killpg(preparing.pid, signal.SIGINT)
        assert preparing.wait(20) == 130
        assert "Traceback" not in preparing.output()
    assert job_states(loaded).keys() <= {"queued", "done"}


def test_a_celery_worker_prepares_a_study_over_redis(tmp_path, redis_url, postgres_url):
    lab = Lab(tmp_path, REDIS_URL=redis_url, DATABASE_URL=postgres_url)
    with lab.background("worker") as worker:
        wait_for(lambda: "ready." in worker.output())
        assert "is ready" in lab.run("prepare", "quickstart")
        wait_for(lambda: worker.output().count("succeeded") >= 14)
    lab.run("pilot", "quickstart", "--participants", 2)
    assert [row["c"] for row in lab.export("--pilot")] == ["4.0", "4.0"]


def test_an_unreachable_redis_is_named(tmp_path):
    lab = Lab(tmp_path, REDIS_URL=f"redis://127.0.0.1:{free_port()}")
    assert "Redis cannot be reached" in lab.run("prepare", "quickstart", succeeds=False)
