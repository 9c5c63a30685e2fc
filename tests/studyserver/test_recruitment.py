"""Arriving from each platform, being one person, and leaving by the right exit."""

import html
import json
import re
import time

import pytest
from django.test import Client

from studyserver.errors import UserError
from studyserver.participants.links import lab_link, link_for_testing
from studyserver.participants.models import Identity, Participant
from studyserver.studies.models import Study
from tests.paid_study import CODES, PAID, QUICKSTART, from_prolific, on_prolific, prolific_id, recruiting
from tests.studyserver.calling import Caller

SONA = "https://uni.sona-systems.com/webstudy_credit.aspx?experiment_id=12&credit_token=4e48f9"
CONNECT = "https://connect.cloudresearch.com/participant/project/AB12/complete"
STUDIES = {
    "prolific": on_prolific(),
    "sona": recruiting(f"platform: sona\nexits: {{completed: '{SONA}&survey_code=XXXX'}}"),
    "connect": recruiting(f"platform: connect\nexits: {{completed: '{CONNECT}'}}"),
    "panel": recruiting(
        "platform: panel\nid_parameter: rid\nid_placeholder: RESPONDENT\n"
        "exits: {completed: 'https://p.example/d?s=1&amp;r=RESPONDENT'}"
    ),
    "lab": recruiting("platform: lab\nexits: {completed: VOUCHER7}"),
}


def query_of(link):
    return link.rpartition("/")[2]


def shown_link(client):
    page = client.get("/admin/study/quickstart/recruitment/").text
    return html.unescape(re.search('id="entry-link">(.*?)<', page)[1])


@pytest.mark.parametrize(
    ("platform", "pasted", "query", "address"),
    [
        (
            "prolific",
            "?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}",
            from_prolific(1),
            "https://app.prolific.com/submissions/complete?cc=CDONE001",
        ),
        ("sona", "?id=%SURVEY_CODE%", "?id=48213", f"{SONA}&survey_code=48213"),
        ("connect", "", "?participantId=9F0C2A7B11D34E55&assignmentId=A1&projectId=B2", CONNECT),
        ("panel", "?rid=RESPONDENT", "?rid=-a.b%40c", "https://p.example/d?s=1&r=-a.b%40c"),
    ],
)
def test_each_platform_has_its_address_to_paste_and_its_way_back(load, admin_client, platform, pasted, query, address):
    load(STUDIES[platform])
    assert shown_link(admin_client) == f"http://testserver/s/quickstart/{pasted}"
    caller = Caller(query).go_to("end")
    assert caller.ending["link"]["address"] == address
    assert caller.current() == caller.step
    assert Identity.objects.get().platform_id in html.unescape(query).replace("%40", "@")


def test_each_outcome_gets_its_own_code_and_no_other(load):
    load(PAID)
    callers = {
        "completed": Caller(from_prolific(1)).go_to("end"),
        "no_consent": Caller(from_prolific(2)).leave("no_consent"),
        "unsuitable_device": Caller(from_prolific(3)).leave("unsuitable_device"),
        "screened_out": Caller(from_prolific(4)).answer().answer({"values": [2, 17]}),
        "failed_comprehension": Caller(from_prolific(5)).go_to("comprehension"),
        "withdrew": Caller(from_prolific(6)).go_to("preference").leave("stop"),
    }
    callers["failed_comprehension"].answer({"values": [1, 3]}).answer({"values": [2, 1]})
    Study.objects.update(state="closed")
    callers["study_full"] = Caller(from_prolific(7))
    for outcome, caller in callers.items():
        before = json.dumps([caller.session, *caller.seen[:-1]]) + caller.entry.text
        assert [code for code in CODES.values() if code in before] == []
        assert [code for code in CODES.values() if code in json.dumps(caller.step)] == [CODES[outcome]]
    assigned = {person.outcome: bool(person.condition) for person in Participant.objects.all()}
    assert assigned == {"completed": True, "stopped": True, "screened_out": False, "failed_comprehension": False}


def test_an_outcome_is_final(load):
    load(PAID)
    stopped, done = Caller(from_prolific(1)).go_to("free_response"), Caller(from_prolific(2)).go_to("end")
    index = stopped.step["index"]
    assert stopped.leave("stop").post({"text": "one more thing"}, index).status_code == 409
    for reason in ("stop", "no_consent", "unsuitable_device"):
        assert [each.leave(reason).ending["code"] for each in (stopped, done)] == ["CLEFT007", "CDONE001"]


def test_someone_with_no_code_for_their_outcome_is_asked_to_return_the_submission(load):
    load(recruiting("platform: prolific\nexits: {completed: 'https://app.prolific.com/submissions/complete?cc=C0DE'}"))
    ending = Caller(from_prolific(1)).answer().leave("stop").ending
    assert (ending["code"], ending["link"], ending["advice"]) == (
        "",
        None,
        "Please return your submission on Prolific.",
    )
    assert Caller(from_prolific(2)).go_to("end").ending["code"] == "C0DE"


@pytest.mark.parametrize(
    ("platform", "query"),
    [
        ("prolific", ""),
        ("prolific", "?PROLIFIC_PID="),
        ("prolific", "?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}"),
        ("prolific", "?PROLIFIC_PID=60ffe5c8"),
        ("prolific", f"?PROLIFIC_PID={prolific_id(1)}&PROLIFIC_PID={prolific_id(2)}"),
        ("prolific", f"?PROLIFIC_PID={'x' * 24}"),
        ("prolific", "?test_run=test.1.forged"),
        ("sona", "?id=%SURVEY_CODE%"),
        ("sona", "?id=12345678"),
        ("sona", "?id=XXXX"),
        ("connect", "?participantId=undefined"),
        ("connect", "?participantId=${e://Field/participantId}"),
        ("panel", "?rid=respondent"),
        ("panel", "?rid=[rid]"),
        ("panel", "?rid=-"),
        ("panel", "?rid=a%00b"),
        ("panel", "?rid=" + "a" * 129),
        ("lab", ""),
        ("lab", "?key=1-0123456789abcdef01234567"),
    ],
    ids=lambda value: value[:30],
)
def test_a_broken_link_says_what_to_do_and_gives_no_token(load, client, platform, query):
    load(STUDIES[platform])
    page = client.get(f"/s/quickstart/{query}")
    assert (page.status_code, 'data-token=""' in page.text) == (400, True)
    assert re.search("go back to|ask the person", page.text)


def test_one_id_is_one_record_however_the_link_spells_it(load):
    load(on_prolific())
    first, waiting = Caller(from_prolific(0xAB)), Caller(from_prolific(0xAB))
    first.answer()
    assert waiting.post({"agreed": True}).json()["content"]["outcome"] == "taken"
    own = prolific_id(0xAB)
    for query in (
        f"?prolific_pid={own.upper()}",
        f"?PROLIFIC_PID=%20{own}%0A&utm_source=mail",
        "?PROLIFIC_PID={{%PROLIFIC_PID%}}&PROLIFIC_PID=" + own,
    ):
        assert Caller(query).ending["outcome"] == "taken"
    assert Participant.objects.count() == 1
    load(on_prolific(text=QUICKSTART.replace("id: quickstart", "id: other")))
    assert Caller(from_prolific(0xAB), "other").answer().record != first.record


@pytest.mark.parametrize(("platform", "query"), [("prolific", from_prolific(1)), ("sona", "?id=48213")])
def test_knowing_the_whole_link_does_not_show_change_or_erase_anything(load, platform, query):
    load(STUDIES[platform])
    owner = Caller(query).go_to("free_response").answer({"text": "my own words"})
    for _ in ("under way", "completed"):
        stranger, before = Caller(query), list(Participant.objects.values())
        assert stranger.post({"weights": {}}, owner.record.position).status_code == 409
        for reason in ("stop", "delete", "no_consent"):
            ending = stranger.leave(reason).ending
            assert (ending["outcome"], ending["code"], ending["link"], ending["participant"]) == (
                "taken",
                "",
                None,
                None,
            )
        assert list(Participant.objects.values()) == before
        owner.go_to("end")


def test_an_owner_can_give_someone_a_new_link_and_the_old_token_stops_working(load, admin_client):
    load(on_prolific())
    lost = Caller(from_prolific(1)).go_to("preference")
    address = f"/admin/study/quickstart/participants/{lost.record.code}/"
    form = {"replaces": re.search('"replaces" value="(.*?)"', admin_client.get(address).text)[1]}
    page, _ = (admin_client.post(f"{address}link/", form).text for _ in range(2))
    found = Caller(token=re.search("#resume=(.*?)&", page)[1].replace("%3A", ":"))
    assert (found.step, lost.current()["content"]["outcome"]) == (lost.step, "taken")
    assert found.go_to("end").ending["code"] == CODES["completed"]


def test_a_lab_link_works_once_and_only_consent_uses_it(load, admin_client):
    load(STUDIES["lab"])

    def free_links():
        return re.findall(r'"copy">http://testserver/s/quickstart/(.*?)<', admin_client.get(page).text)

    page = "/admin/study/quickstart/recruitment/"
    for count in ("3", "0", "many", "5000"):
        admin_client.post(f"{page}links/", {"count": count})
    first, second, third = free_links()
    Caller(first).leave("no_consent")
    assert Caller(first).go_to("end").ending["code"] == "VOUCHER7"
    assert (Caller(first).ending["outcome"], Caller(second).step["kind"]) == ("taken", "consent")
    assert free_links() == [second, third]
    other = load(STUDIES["lab"].replace("id: quickstart", "id: other")).study
    assert Client().get(f"/s/quickstart/{query_of(lab_link(other, 2))}").status_code == 400


def test_a_test_link_works_on_a_closed_study_and_expires(load, monkeypatch):
    query = query_of(link_for_testing(load(STUDIES["sona"]).study))
    Study.objects.update(state="closed")
    caller = Caller(query).go_to("end")
    assert (caller.session["test_run"], caller.record.responder, Identity.objects.count()) == (True, "test", 0)
    assert caller.ending["link"]["address"] == f"{SONA}&survey_code=TEST"
    next_week = time.time() + 7 * 86_400 + 60
    monkeypatch.setattr(time, "time", lambda: next_week)
    assert Client().get(f"/s/quickstart/{query}").status_code == 400


def test_a_preview_from_the_platform_can_be_made_a_test_run(load, admin_client):
    load(on_prolific("places_per_cell: 1"))
    preview = Caller(from_prolific(1)).go_to("end").record
    admin_client.post(f"/admin/study/quickstart/participants/{preview.code}/test-run/", {"confirm": "on"})
    assert preview.code not in admin_client.get("/admin/study/quickstart/payments/").text
    assert Caller(from_prolific(1)).answer().record.condition == preview.condition


def test_recruitment_changes_apply_at_once_and_make_no_version(load):
    version = load(on_prolific())
    early, undecided = Caller(from_prolific(1)).answer(), Caller(from_prolific(2))
    assert load(on_prolific("places_per_cell: 50").replace("CDONE001", "CFIXED01")) == version
    assert load(STUDIES["sona"]) == version
    assert early.go_to("end").ending["code"] == "CFIXED01"
    assert undecided.post({"agreed": True}).status_code == 410
    with pytest.raises(UserError, match="this file names none"):
        load(QUICKSTART)
    assert Study.objects.get().recruitment["platform"] == "sona"


def test_a_panels_ids_may_differ_by_case_and_stay_text_in_a_spreadsheet(load, admin_client):
    load(STUDIES["panel"])
    assert len({Caller(f"?rid={rid}").answer().record for rid in ("-aB3x", "-Ab3X")}) == 2
    assert ",'-aB3x," in admin_client.get("/admin/study/quickstart/payments/payments.csv").text
