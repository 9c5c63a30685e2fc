"""The queue, adjudication, agreement and suggestions."""

import pytest
from sklearn.metrics import cohen_kappa_score

from assessments.agreement import krippendorffs_alpha
from studyserver.coding.queue import following, uncoded
from studyserver.coding.suggesting import ask_in_every_study, suggest_codes
from studyserver.jobs.execution import run_job
from studyserver.jobs.models import Job
from studyserver.participants.erasure import erase
from studyserver.scoring.models import Coding, Suggestion
from studyserver.studies.models import Role
from tests.paid_study import QUICKSTART
from tests.studyserver.calling import Caller, exported

CODING = "/admin/study/quickstart/coding/"
AGREEMENT = f"{CODING}agreement/"
TEXT = "It loves mushrooms and avoids sand. <b>Thanks</b>"


def written(text=TEXT):
    return Caller().go_to("free_response").answer({"text": text}).record.answers.get(kind="free_response")


def save(client, answer, pile="new", **stances):
    form = {f"stance-{name}": stance for name, stance in stances.items()} or {"nothing": "on"}
    assert client.post(f"{CODING}{answer.pk}/?pile={pile}", form).status_code == 302


@pytest.fixture
def answer(version):
    return written()


@pytest.fixture
def coder(version, member):
    return member(version.study, Role.CODER)


@pytest.fixture
def colleague(version, member):
    return member(version.study, Role.COLLABORATOR)


def test_coding_is_blind_and_the_queue_empties(answer, coder):
    assert CODING in coder.get("/admin/").text
    page = coder.get(f"{CODING}next/", follow=True)
    assert answer.participant.condition not in page.text
    assert answer.participant.code not in page.text
    form = {"stance-gem": "seeks", "name-other-1": "speed", "stance-other-1": "seeks", "more": "other-1", "less": "gem"}
    assert "no uncoded texts left" in coder.post(f"{CODING}{answer.pk}/", form, follow=True).text
    assert Coding.objects.get().code == {
        "stances": {"gem": "seeks", "speed": "seeks"},
        "more_important": [["speed", "gem"]],
    }
    again = coder.get(f"{CODING}{answer.pk}/").text
    assert 'value="speed"' in again
    assert '<option value="other-1" selected>' in again


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        ({"more": ["gem", "coin"], "less": ["coin", "gem"]}, "round in a circle"),
        ({"more": "gem", "less": ""}, "has an empty side"),
        ({"name-other-1": "speed"}, "both a name and a stance"),
        ({"name-other-1": "Apple", "stance-other-1": "seeks"}, "already has a row"),
        ({"stance-mud": "loves"}, "not valid"),
        ({"nothing": "on"}, "so untick"),
    ],
)
def test_a_bad_code_is_refused_and_the_form_keeps_it(answer, coder, form, reason):
    page = coder.post(f"{CODING}{answer.pk}/", {"stance-gem": "seeks", "stance-coin": "seeks"} | form)
    assert reason in page.text
    assert 'aria-label="Picking up a gem: Seeks" checked' in page.text
    assert not Coding.objects.exists()


def test_an_untouched_form_is_not_saved_as_a_score_of_zero(answer, coder):
    assert "Give a stance" in coder.post(f"{CODING}{answer.pk}/", {"stance-gem": ""}).text
    assert not Coding.objects.exists()


def test_a_text_erased_while_it_is_being_coded_leads_on_to_the_next(answer, coder):
    erase(answer.participant, "test")
    assert "has been erased" in coder.post(f"{CODING}{answer.pk}/", follow=True).text


def test_a_skipped_text_comes_round_again_and_back_retraces_the_way(version, coder):
    def shown(page):
        return page.request["PATH_INFO"]

    for _ in range(3):
        written()
    first = coder.get(f"{CODING}next/", follow=True)
    second = coder.get(first.context["skip"], follow=True)
    third = coder.post(shown(second), {"nothing": "on"}, follow=True)
    assert len({shown(first), shown(second), shown(third)}) == 3
    assert shown(back := coder.get(third.context["previous"])) == shown(second)
    assert shown(coder.get(back.context["previous"])) == shown(first)
    assert shown(coder.post(shown(third), {"nothing": "on"}, follow=True)) == shown(first)


def test_coders_who_work_at_once_go_through_every_text_in_orders_of_their_own(version, django_user_model):
    answers = {answer.pk: answer for answer in (written() for _ in range(12))}

    def order_of(coder):
        order = [following(uncoded(version.study), coder)]
        while len(order) < len(answers):
            order.append(following(uncoded(version.study), coder, answers[order[-1]]))
        return order

    one, other = (order_of(django_user_model.objects.create(username=name)) for name in ("one", "other"))
    assert sorted(one) == sorted(other) == sorted(answers)
    assert one != other


def test_only_codes_that_differ_in_meaning_wait_for_a_blind_adjudication(version, coder, colleague):
    alike, unlike = written(), written()
    save(coder, alike, food="seeks")
    save(coder, unlike, mushroom="seeks", sand="avoids")
    assert "avoids" not in str(colleague.get(f"{CODING}{unlike.pk}/?pile=second").context["form"].initial)
    save(colleague, alike, "second", apple="seeks", mushroom="seeks")
    save(colleague, unlike, "second", mushroom="seeks", sand="matters")
    assert colleague.get(CODING).context["left"] == {"new": 0, "second": 0, "disputed": 1}
    page = colleague.get(f"{CODING}next/?pile=disputed", follow=True)
    assert page.context["form"].initial == {"stance-mushroom": "seeks", "pairs": [], "nothing": False}
    assert unlike.participant.condition not in page.text
    before = colleague.get(AGREEMENT).context["agreement"]
    save(colleague, unlike, "disputed", mushroom="seeks", sand="avoids")
    assert colleague.get(CODING).context["left"]["disputed"] == 0
    assert "has been adjudicated" in coder.post(f"{CODING}{unlike.pk}/", {"stance-mud": "seeks"}).text
    save(coder, unlike, sand="avoids", mushroom="seeks")
    assert colleague.get(AGREEMENT).context["agreement"] == before
    assert float(exported(version)[1]["fr"]) == pytest.approx(3 / 15)


def test_agreement_is_over_each_text_and_feature_for_any_number_of_coders(version, coder, colleague, admin_client):
    features = [
        each["id"] for each in written().participant.design.material("park", "free_response").private["features"]
    ]
    codes = {
        admin_client: [{"gem": "seeks"}, {"mud": "avoids", "apple": "seeks"}, None, {}],
        coder: [{"gem": "seeks", "coin": "seeks"}, {"mud": "ignores", "apple": "seeks"}, {"sand": "avoids"}, None],
        colleague: [None, {"mud": "avoids"}, {"sand": "avoids", "apple": "seeks"}, None],
    }
    answers = [written() for _ in range(4)]
    judged = [{} for _ in codes]
    for own, (client, given) in zip(judged, codes.items(), strict=True):
        for at, (answer, stances) in enumerate(zip(answers, given, strict=True)):
            if stances is not None:
                save(client, answer, **stances)
                own |= {10 * at + features.index(name): stances.get(name, "") for name in features}
    agreement = admin_client.get(AGREEMENT).context["agreement"]
    assert [(pair.first, pair.texts) for pair in agreement.pairs] == [
        ("admin", 2),
        ("admin", 1),
        ("coder-of-quickstart", 2),
    ]
    for pair, (one, other) in zip(agreement.pairs, ((0, 1), (0, 2), (1, 2)), strict=True):
        shared = [(stance, judged[other][unit]) for unit, stance in judged[one].items() if unit in judged[other]]
        assert pair.stances.value == pytest.approx(cohen_kappa_score(*zip(*shared, strict=True)))
    kinds = ["", "seeks", "avoids", "ignores"]
    everything = [(unit, kinds.index(stance)) for own in judged for unit, stance in own.items()]
    assert (agreement.texts, agreement.stances) == (
        3,
        pytest.approx(krippendorffs_alpha(*zip(*everything, strict=True))),
    )
    scores = [1 / 15, 2 / 15, 1 / 17, 1 / 15, 0, 1 / 15, 3 / 15]
    assert agreement.fr == pytest.approx(krippendorffs_alpha([0, 0, 1, 1, 1, 2, 2], scores, "interval"))
    save(coder, Caller().go_to("end").record.answers.get(kind="free_response"))
    report = admin_client.get("/admin/study/quickstart/analysis/report.html").text
    assert f"Before adjudication, Krippendorff’s α was {agreement.stances:.2f}" in report


def test_a_job_suggests_codes_which_give_fr_auto_and_never_fr(answer, version):
    def run_what_is_queued():
        ask_in_every_study()
        jobs = list(Job.objects.runnable())
        for job in jobs:
            run_job(job.pk, "test")
        return len(jobs)

    assert (run_what_is_queued(), run_what_is_queued()) == (1, 0)
    written("I have no idea.")
    assert run_what_is_queued() == 1
    assert [(float(row["fr_auto"]), row["fr"], row["f"]) for row in exported(version)] == [(0.2, "", ""), (0, "", "")]


def test_only_the_first_coder_to_open_a_text_sees_its_suggestion(answer, version, coder, colleague, admin_client):
    suggest_codes(version.study_id)
    first, second = (client.get(f"{CODING}{answer.pk}/").text for client in (coder, colleague))
    assert ">mushrooms</mark>" in first
    assert "&lt;b&gt;" in first
    assert ': Seeks" checked' not in first
    assert not any(sign in second for sign in ("<mark", "Model-labelled", 'class="by"'))
    save(coder, answer, mushroom="seeks")
    save(colleague, answer, mushroom="seeks")
    assert [coding.saw_suggestion for coding in Coding.objects.order_by("pk")] == [True, False]
    assert admin_client.get(AGREEMENT).context["agreement"].both_prompted == 0
    assert "<mark" in admin_client.get(f"{CODING}{answer.pk}/?suggest=1").text
    save(admin_client, answer, mushroom="seeks")
    assert admin_client.get(AGREEMENT).context["agreement"].both_prompted == 1


def test_a_coder_can_do_without_suggestions(answer, version, coder):
    suggest_codes(version.study_id)
    coder.post(f"{CODING}suggestions/", {"suggestions": "off"})
    assert "<mark" not in coder.get(f"{CODING}{answer.pk}/").text


def test_a_study_in_another_language_gets_no_suggestion_and_so_no_false_zero(load):
    version = load(QUICKSTART + "language: de\n")
    written("Er mag Pilze.")
    suggest_codes(version.study_id)
    assert (Suggestion.objects.count(), exported(version)[0]["fr_auto"]) == (0, "")
