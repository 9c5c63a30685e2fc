import json
import sqlite3
from contextlib import closing

import pytest
from django.test import Client

from studyserver.jobs.execution import run_job
from studyserver.jobs.models import Job
from studyserver.studies import design
from studyserver.studies.loading import load_study
from studyserver.studies.models import StoredMaterial
from studyserver.studies.studyfile import parse_study
from tests.paid_study import QUICKSTART


@pytest.fixture(scope="session")
def quickstart_materials(prepared):
    with closing(sqlite3.connect(prepared.data / "rewardlab.sqlite3")) as database:
        rows = database.execute("SELECT key, shown, private FROM studies_storedmaterial").fetchall()
    return [StoredMaterial(key, json.loads(shown), json.loads(private)) for key, shown, private in rows]


@pytest.fixture
def load(db, quickstart_materials):
    """Loads a study file's text and runs its jobs here, except those that `quickstart` has already run."""
    # Each test's database numbers its versions from 1 again.
    design.design_of.cache_clear()
    StoredMaterial.objects.bulk_create(quickstart_materials)

    def load_text(text=QUICKSTART, prepare=True):
        version, _ = load_study(parse_study(text, "study.yaml"))
        if prepare:
            Job.objects.filter(key__in=StoredMaterial.objects.values("key")).update(state=Job.State.DONE)
            while job := Job.objects.runnable().first():
                run_job(job.pk, "test")
        return version

    return load_text


@pytest.fixture
def member(django_user_model):
    """A client signed in with a role in a study, on an account that has no other right."""

    def sign_in(study, role):
        user, client = django_user_model.objects.create(username=f"{role.label}-of-{study}".lower()), Client()
        study.memberships.create(user=user, role=role)
        client.force_login(user)
        return client

    return sign_in


@pytest.fixture
def version(load):
    return load()
