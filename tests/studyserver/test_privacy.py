"""What is kept of a person, and what is left after they withdraw."""

import hashlib
import json
import re

import pytest
from django.apps import apps
from django.urls import reverse

from assessments.coding import Code
from studyserver.exports.tables import TABLES
from studyserver.participants.models import AuditEntry
from studyserver.payments.models import Payment
from studyserver.scoring.codes import save_code
from studyserver.studies.models import Role
from tests.harness import call, enter, skip_to
from tests.paid_study import PAID, QUICKSTART, from_prolific, on_prolific, prolific_id
from tests.studyserver.calling import Caller, exported

STUDY = "/admin/study/quickstart/"


def tables_holding(*secrets):
    dumps = {model.__name__: str(list(model.objects.values())) for model in apps.get_models()}
    return {name for name, dump in dumps.items() if any(secret in dump for secret in secrets)}


def test_consent_is_stored_with_its_time_and_the_version_of_its_text(load):
    texts = [QUICKSTART, QUICKSTART.replace("We are comparing", "We compare"), QUICKSTART.replace("15 min", "20 min")]
    for text in texts:
        version = load(text)
        Caller().answer()
    agreed_to = f"{version.spec['consent']}\nI have read this and agree to take part."
    first, same, changed = (json.loads(row["value"])["consent_version"] for row in exported(version, "answers.csv"))
    assert first == same != changed == f"sha256-{hashlib.sha256(agreed_to.encode()).hexdigest()[:12]}"
    people = exported(version, "participants.csv")
    assert [(row["consent_version"], bool(row["started_at"])) for row in people][1:] == [(same, True), (changed, True)]


def test_a_platform_id_is_in_one_table_and_only_an_owner_sees_it(load, member, admin_client):
    version = load(PAID)
    code, collaborator = Caller(from_prolific(1)).go_to("end").record.code, member(version.study, Role.COLLABORATOR)
    secrets = prolific_id(1), from_prolific(1)[-24:]
    admin_client.post(f"{STUDY}payments/lists/")
    found = admin_client.post(f"{STUDY}payments/find/", {"platform_id": f" {secrets[0].upper()} "})
    assert found.url == f"{STUDY}participants/{code}/"
    assert re.search(".*".join(secrets), admin_client.get(f"{STUDY}payments/payments.csv").text)
    for page in (
        "",
        "recruitment/",
        "participants/",
        f"participants/{code}/",
        "log/",
        *map("download/{}.csv".format, TABLES),
    ):
        assert not any(secret in collaborator.get(STUDY + page).getvalue().decode() for secret in secrets)
    assert tables_holding(*secrets) == {"Identity"}
    assert [(entry.actor, entry.action) for entry in AuditEntry.objects.reverse()][1:3] == [
        ("admin", "Exported platform ids"),
        ("collaborator-of-quickstart", "Exported real data"),
    ]


@pytest.mark.parametrize("by", ["the participant", "the owner"])
def test_erasure_removes_a_person_from_every_table_queue_and_later_export(load, admin_client, admin_user, by):
    version = load(PAID)
    other = Caller(from_prolific(2)).go_to("end").record
    caller = Caller(from_prolific(1)).go_to("free_response").answer({"text": "I live on Larch Lane"}).go_to("end")
    person = caller.record
    save_code(person.answers.get(kind="free_response"), admin_user, Code(stances={"larches": "seeks"}))
    admin_client.post(f"{STUDY}participants/{person.code}/review/", {"excluded": "yes", "reason": "Mrs Larch wrote in"})
    admin_client.post(f"{STUDY}payments/lists/")
    secrets = person.code, person.token_hash, prolific_id(1), str(person.seed), "Larch", "larches"
    assert tables_holding(*secrets) == {"Participant", "Answer", "Identity", "Coding", "AuditEntry"}
    if by == "the owner":
        admin_client.post(f"{STUDY}participants/{person.code}/erase/", {"confirm": "on"})
    else:
        caller.leave("delete").leave("delete")
    assert tables_holding(*secrets) == set()
    queue = admin_client.get(reverse("admin:next_to_code", args=["quickstart"]))
    assert f"/{other.answers.get(kind='free_response').pk}/" in queue.url
    assert {row["participant"] for name in TABLES for row in exported(version, f"{name}.csv")} == {other.code}
    assert [payment.participant for payment in Payment.objects.order_by("pk")] == [other, None]
    assert AuditEntry.objects.filter(action="Erased a participant").count() == 1
    assert prolific_id(1) not in admin_client.get(f"{STUDY}payments/").text
    ending = caller.current()["content"]
    assert (ending["deleted"], ending["code"], ending["participant"]) == (True, "CDONE001", None)


def test_deleting_gives_no_fresh_start_unless_an_owner_allows_it(load, admin_client):
    load(on_prolific())
    caller = Caller(from_prolific(1)).go_to("preference").leave("delete")
    assert caller.ending["code"] == "CLEFT007"
    assert caller.post({"agreed": True}, 0).json() == caller.step
    assert Caller(from_prolific(1)).ending["outcome"] == "taken"
    admin_client.post(f"{STUDY}payments/find/", {"platform_id": prolific_id(1), "release": ""})
    assert Caller(from_prolific(1)).answer().record.answers.count() == 1
    admin_client.post(f"{STUDY}payments/find/", {"platform_id": prolific_id(1), "release": ""})
    assert Caller(from_prolific(1)).ending["outcome"] == "taken"


def test_the_real_server_logs_no_address_or_id_and_erasure_reaches_the_disk(lab):
    def on_disk(text):
        return any(text.encode() in path.read_bytes() for path in lab.data.glob("rewardlab.sqlite3*"))

    lab.env["REWARDLAB_PROXIES"] = "1"
    lab.load(on_prolific())
    address = {"X-Forwarded-For": "203.0.113.77"}
    with lab.serving() as server:
        token = enter(server, query=from_prolific(1))
        step = skip_to(server, token, lambda step: step["kind"] == "free_response")
        call(
            server, "/api/answers/", token, {"step": step["index"], "answer": {"text": "Larch Lane " * 400}}, **address
        )
        assert (on_disk("Larch Lane"), on_disk(prolific_id(1))) == (True, True)
        assert call(server, "/api/leave/", token, {"reason": "delete"}, **address)[0] == 200
        assert (on_disk("Larch Lane"), on_disk(prolific_id(1)), on_disk("203.0.113.77")) == (False, False, False)
        # Even a crash is logged without the rest of the link.
        lab.query("DROP TABLE studies_version_jobs")
        for path, status in (("/s/absent/", 404), ("/s/quickstart", 301), ("/s/quickstart/", 500)):
            assert call(server, path + from_prolific(2), **address)[0] == status
        assert "Internal Server Error: /s/quickstart/" in server.output()
        assert not re.search(f"{prolific_id(1)}|{prolific_id(2)}|203.0.113.77", server.output())
