"""The data API gives a token's user what they could download, as its schema says."""

import re
import subprocess
import sys

import pytest
from django.contrib.auth.models import User
from django.test import Client
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.validation import validate_schema
from jsonschema import Draft202012Validator

from studyserver.dashboard.data import authentication, turns
from studyserver.exports.models import ApiToken, make_token
from studyserver.exports.tables import TABLES
from studyserver.participants.models import AuditEntry
from studyserver.participants.rates import Rate
from studyserver.studies.models import Role
from tests.harness import MANAGE
from tests.paid_study import QUICKSTART
from tests.studyserver.calling import Caller, rows_in
from tests.studyserver.eventful import TEXT, eventful

STUDY, TOKENS = "/api/v1/studies/quickstart/", "/admin/study/quickstart/export/tokens/"
PATHS = [STUDY + path for path in ("", "codebook/", "tables/scores/", "files/scores.csv")]


def bearing(token):
    return Client(headers={"Authorization": f"Bearer {token}"})


def statuses(client):
    return {client.get(path).status_code for path in PATHS}


@pytest.fixture
def api(admin_user):
    return bearing(make_token(admin_user, "script"))


def test_pages_of_json_hold_the_csv_files_rows_with_the_schemas_types(load, api):
    eventful(load)
    schema = Client().get("/api/v1/schema/").json()
    validate_schema(schema)
    assert not GENERATOR_STATS

    def checked(address):
        reply, path = api.get(address).json(), re.search("/api/[^?]*", address)[0].replace("quickstart", "{slug}")
        promised = schema["paths"][path]["get"]["responses"]["200"]["content"]["application/json"]["schema"]
        Draft202012Validator(promised | {"components": schema["components"]}).validate(reply)
        return reply

    def as_cell(value):
        return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)

    (study,) = checked("/api/v1/studies/")["results"]
    assert (study, study["participants"]) == (checked(STUDY), {"real": 4, "test": 0, "simulated": 0})
    assert len(checked(f"{STUDY}codebook/")["results"]) == len(
        rows_in(api.get(f"{STUDY}files/codebook.csv").getvalue())
    )
    for name, address in study["tables"].items():
        first = checked(f"{address}?participants=2")
        last = checked(first["next"])
        records = first["results"] + last["results"]
        file = api.get(f"{STUDY}files/{name}.csv", headers={"Accept": "text/csv"})
        assert [{column: as_cell(value) for column, value in record.items()} for record in records] == [
            {column: cell.removeprefix("'") for column, cell in row.items()} for row in rows_in(file.getvalue())
        ]
        assert (last["next"], checked(f"{address}?kind=test")) == (None, {"next": None, "results": []})
    assert TEXT in [record["text"] for record in checked(study["tables"]["answers"])["results"]]
    assert study["tables"].keys() == TABLES.keys()


def test_a_token_has_its_users_present_rights_and_no_more(load):
    study, user = load().study, User.objects.create(username="ada")
    load(QUICKSTART.replace("id: quickstart", "id: other"))
    client = bearing(make_token(user, "script"))

    def sees():
        return statuses(client), [each["id"] for each in client.get("/api/v1/studies/").json()["results"]]

    assert sees() == ({404}, [])
    assert client.get(STUDY).content == client.get("/api/v1/studies/absent/").content
    study.memberships.create(user=user, role=Role.CODER)
    assert sees() == ({403}, [])
    study.memberships.update(role=Role.COLLABORATOR)
    assert sees() == ({200}, ["quickstart"])
    assert {getattr(client, method)(path).status_code for method in ("post", "put", "delete") for path in PATHS} == {
        405
    }
    assert (client.get("/admin/study/quickstart/").status_code, client.get("/api/step/").status_code) == (302, 403)
    User.objects.update(is_active=False, is_superuser=True)
    assert statuses(client) == {401}


def test_nothing_else_opens_it(version, admin_client, api):
    others = Caller().answer().token, ApiToken.objects.get().digest, "", "é", "two words"
    assert [statuses(client) for client in (Client(), admin_client, *map(bearing, others))] == [{401}] * 7


def test_a_token_is_shown_once_stored_hashed_and_revoked_only_by_its_user(version, member, admin_client):
    own = member(version.study, Role.COLLABORATOR)
    made = own.post(TOKENS, {"name": "<b>R</b>"})
    token = re.search('id="token">(.*?)<', made.text)[1]
    assert ("no-store" in made["Cache-Control"], "<b>R</b>" in made.text) == (True, False)
    assert token not in own.get(TOKENS).text + str([*ApiToken.objects.values(), *AuditEntry.objects.values()])
    for name, message in (("<b>R</b>", "already have"), (" ", "a name"), ("x" * 61, "a name"), ("\0", "a name")):
        assert message in own.post(TOKENS, {"name": name}).text
    revoke = f"{TOKENS}{ApiToken.objects.get().pk}/revoke/"
    admin_client.post(revoke)
    assert (statuses(bearing(token)), "Never" in own.get(TOKENS).text) == ({200}, False)
    own.post(revoke)
    assert statuses(bearing(token)) == {401}


def test_a_reading_is_logged_once_for_all_its_pages(version, api):
    Caller().answer()
    for path in ("tables/scores/", "tables/scores/?cursor=1", "tables/events/?cursor=1", "files/scores.csv", ""):
        api.get(STUDY + path)
    assert [(entry.actor, entry.action, entry.note[:7]) for entry in AuditEntry.objects.reverse()] == [
        ("admin (API)", "Read real data", "scores,"),
        ("admin (API)", "Read real data", "events,"),
        ("admin (API)", "Exported real data", "scores."),
    ]


def test_a_bad_request_is_told_its_cause(version, api):
    for query in ("kind=all", "cursor=x", "cursor=-1", f"cursor={2**63}", "participants=0", "participants=101"):
        reply = api.get(f"{STUDY}tables/scores/?{query}")
        assert (reply.status_code, list(reply.json())) == (400, [query.partition("=")[0]])
    for path in ("tables/identities/", "files/payments.csv"):
        assert "Use one of: scores" in api.get(STUDY + path).json()["detail"]


def test_exports_cannot_take_every_thread_or_come_without_end(version, api, admin_client, monkeypatch):
    with turns.taking_a_turn(), turns.taking_a_turn():
        assert [api.get(path).get("Retry-After") for path in PATHS] == [None, None, "2", "2"]
        assert turns.BUSY in admin_client.get("/admin/study/quickstart/download/data.zip", follow=True).text
        Caller().answer()
    monkeypatch.setattr(authentication, "requests", Rate(len(PATHS)))
    assert (statuses(api), statuses(api)) == ({200}, {429})


def test_the_server_starts_without_the_libraries_of_the_schema_and_the_workbook():
    code = (
        "import sys; from studyserver.startup import web_application; web_application();"
        "print({'drf_spectacular', 'xlsxwriter'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=MANAGE.parent, text=True) == "set()\n"
