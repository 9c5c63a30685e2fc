"""Making and editing a study in the dashboard."""

from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from studyserver.commands import scaffold
from studyserver.dashboard.design.editing import TABS
from studyserver.studies.loading import load_study
from studyserver.studies.models import Role, State, Study
from studyserver.studies.studyfile import parse_study, read_study_file
from tests.paid_study import PAID, QUICKSTART
from tests.studyserver.editing import Editor

ODD = """\
ID: Quickstart   # a comment
Title: >
  2027 </textarea>
Seed: 010
Consent: "Yes\\r\\nand no"
instructions: One page
Phones: No
Keep-Explanation: "off"
order: Magnitude
Viewing: &limits {Min Seconds: 05}
between: [Technique, technique]
exclude: [Small Window]
questionnaires: [NASA TLX, {use: Confidence, when: After-Explanation, attention_check: Yes}]
conditions: [Direct, {Technique: SUMMARY, count: 03}]
tasks:
- {id: A, domain: GridWorld, reward: LOW, viewing: *limits, rover: Easy}
- domain: gridworld
  weights: {Mushroom: +9, apple: 4, sand: −2, mud: 0}"""


def upload(content):
    return SimpleUploadedFile("study.yaml", content)


@pytest.fixture
def study(load):
    study = load(prepare=False).study
    Study.objects.update(state=State.DRAFT)
    return study


@pytest.fixture
def own(study, member):
    return member(study, Role.COLLABORATOR)


def test_a_new_study_is_a_draft_of_its_maker_and_takes_no_ones_id(study, own):
    made = own.post("/admin/new/", {"start": "quickstart", "id": "Mine", "title": "A: b"})
    mine = Study.objects.get(slug="mine")
    assert (made.url, mine.state) == ("/admin/study/mine/design/", State.DRAFT)
    assert [(each.user.username, each.role) for each in mine.memberships.all()] == [
        ("collaborator-of-quickstart", Role.OWNER)
    ]
    assert mine.current_version().spec["title"] == "A: b"
    for sent in ({"start": "quickstart", "id": "MINE", "title": "B"}, {"start": "file", "file": upload(ODD.encode())}):
        assert "is taken" in own.post("/admin/new/", sent).content.decode()
    editor = Editor(own, "yaml", "mine")
    assert "id cannot change" in editor.press("save", {"text": ODD}).shown
    assert (study.versions.count(), mine.versions.count(), Study.objects.count()) == (1, 1, 2)


def test_an_uploaded_file_may_be_saved_by_windows_and_runs_no_code(study, own, tmp_path):
    from_windows = b"\xef\xbb\xbf" + QUICKSTART.replace("\n", "\r\n").encode()
    own.post("/admin/new/", {"start": "file", "id": "copy", "file": upload(from_windows)})
    assert own.get("/admin/study/copy/versions/file/?download").text == QUICKSTART.replace("id: quickstart", "id: copy")
    assert "no changes" in Editor(own, "yaml").press("upload", {"file": upload(from_windows)}).press("save").shown
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    with_code = QUICKSTART.replace("gridworld", str(tmp_path / "own.py")).encode()
    for content, cause in {with_code: "may not run code", b"id: \xe9": "not UTF-8", b"#" * 300_000: "bytes"}.items():
        assert cause in own.post("/admin/new/", {"start": "file", "id": "other", "file": upload(content)}).text
        editor = Editor(own, "yaml").press("upload", {"file": upload(content)})
        assert cause in editor.shown
        editor.press("save")
    assert (Study.objects.count(), study.versions.count(), (tmp_path / "ran").exists()) == (2, 1, False)


@pytest.mark.parametrize("text", [PAID, ODD], ids=["paid", "odd"])
def test_untouched_forms_change_nothing(load, admin_client, text):
    version, editor = load(text, prepare=False), Editor(admin_client)
    for part in TABS:
        assert (editor.press(f"show:{part}").part, editor.text) == (part, text)
    assert "no changes" in editor.press("save").shown
    assert (version.study.current_version(), version.study.audit.count()) == (version, 0)


def test_a_prolific_study_needs_no_yaml_and_the_rest_of_the_file_stays(study, own):
    editor = Editor(own).press("add:instructions", {"title": "Robots: a study"})
    editor.press("show:conditions", {"instructions.0": "Read\r\n\r\nthis"})
    editor.press("remove:conditions.0", {"conditions.4.count": "2"})
    editor.press("show:tasks").press("add:tasks", {"tasks.0.weights.gem": "", "tasks.0.weights.mud": "-7"})
    editor.press("show:questionnaires").press("add:questionnaires").press("show:procedure")
    editor.press("show:recruitment", {"exclude": ["", "fast"], "phones": "false"})
    paid = {"platform": "prolific", "exits.completed": "CDONE001", "places_per_cell": "20"}
    editor.press("save", {f"recruitment.{name}": value for name, value in paid.items()} | {"bonus.maximum": "1.50"})
    study.refresh_from_db()
    version = study.current_version()
    spec = version.spec
    assert (version.number, spec["title"], spec["instructions"]) == (2, "Robots: a study", ["Read\n\nthis"])
    assert [each["name"] for each in spec["conditions"]][:4] == ["subset", "abstraction", "trajectories", "summary"]
    assert spec["conditions"][3]["options"]["count"] == 2
    assert spec["tasks"][0]["weights"] == {"mushroom": 9, "apple": 4, "sand": -2, "coin": -3, "mud": -7}
    assert (len(spec["tasks"]), len(spec["questionnaires"]), spec["exclude"], spec["phones"]) == (2, 3, ["fast"], False)
    assert (spec["bonus"]["maximum"], study.recruitment["places_per_cell"]) == ("1.50", 20)
    assert study.exits["prolific"]["completed"]["code"] == "CDONE001"
    assert [line.strip() for line in QUICKSTART.split("\n") if line not in version.source.split("\n")] == [
        "title: How does the robot choose its way?",
        "questionnaires: [confidence, nasa-tlx]",
        "- direct",
        "- summary",
        "gem: -5",
    ]
    assert [(entry.actor, entry.action) for entry in study.audit.all()] == [
        ("collaborator-of-quickstart", "Made version 2")
    ]


def test_a_reward_and_options_follow_their_domain_and_technique(own):
    editor = Editor(own, "tasks").press("", {"tasks.0.domain": "gridworld-beach"})
    assert editor.text.endswith("domain: gridworld-beach\n    reward: low\n")
    named = {name: value[0] for name, value in editor.values.items() if ".weights." in name and value[0]}
    editor.press("", {(first := next(iter(named))): "10"})
    assert {name: editor.values[name][0] for name in named} == named | {first: "10"}
    assert editor.values["tasks.0.reward"] == [""]
    assert "weights:" not in editor.press("", {"tasks.0.reward": "high"}).text
    editor.press("show:conditions").press("", {"conditions.4.context": "3", "conditions.4.name": "clips"})
    assert (
        "- technique: none\n    name: clips\n  - factored" in editor.press("", {"conditions.4.technique": "none"}).text
    )


def test_errors_stand_at_their_fields_and_lines_and_nothing_typed_is_lost(study, own):
    editor = Editor(own).press("show:conditions", {"consent": "", "debrief": "Typed with care"})
    editor.press("show:tasks", {"conditions.4.count": "many"}).press("save", {"tasks.0.weights.mud": "9"})
    assert "also weighs 9" in editor.error_at("tasks.0.weights.mud")
    assert editor.press("show:conditions").error_at("conditions.4.count") == "Make it a whole number, such as 3."
    assert editor.press("show:texts").error_at("consent") == "Fill this in."
    editor = Editor(own, "yaml")
    assert f'data-line="{editor.text.splitlines().index("      mud: 9") + 1}"' in editor.html
    for broken in (editor.text + "seed: [", editor.text.replace("seed: 1", "recruitment: [a]")):
        assert (editor.press("show:recruitment", {"text": broken}).part, editor.text) == ("yaml", broken)
    assert "Typed with care" in editor.text
    assert (editor.press("discard").text, study.versions.count()) == (QUICKSTART, 1)


def test_after_launch_a_change_is_explained_and_confirmed(study, own):
    Study.objects.update(state=State.OPEN)
    editor = Editor(own, "procedure").press("save", {"seed": "22"})
    assert "a new version, version 2" in editor.shown
    assert "seed: <mark>22</mark>" in editor.html
    assert study.versions.count() == 1
    editor.press("confirm").press("show:recruitment").press("save", {"recruitment.places_per_cell": "5"})
    assert "Recruitment only, no new version" in editor.shown
    editor.press("confirm").press("show:procedure").press("save", {"seed": "1"})
    assert "goes back to version 1" in editor.shown
    editor.press("confirm")
    assert (study.versions.count(), study.current_version().number, study.audit.count()) == (2, 1, 3)
    assert "seed: <mark>22</mark>" in own.get("/admin/study/quickstart/versions/?from=1&to=2").text


@pytest.mark.parametrize("is_reviewing", [False, True])
def test_two_people_do_not_overwrite_each_other(study, own, admin_client, is_reviewing):
    one, other = Editor(own), Editor(admin_client)
    typed = {"title": "Mine", "language": "de"}
    if is_reviewing:
        Study.objects.update(state=State.OPEN)
        one.press("save", typed)
    other.press("confirm", {"title": "Theirs", "debrief": "Their debrief"})
    one.press("confirm") if is_reviewing else one.press("save", typed)
    assert "saved elsewhere" in one.shown
    assert "<mark>Theirs</mark>" in one.html
    assert study.current_version().spec["title"] == "Theirs"
    one.press("confirm")
    spec = study.current_version().spec
    assert (spec["title"], spec["language"], spec["debrief"]) == ("Mine", "de", "Their debrief")


def test_a_study_with_its_own_domain_is_edited_with_the_stored_copy(study, admin_client):
    first, _ = load_study(read_study_file(Path(*scaffold.__path__, "river.yaml")))
    Editor(admin_client, "tasks", "river").press("confirm", {"tasks.0.weights.lily": "3"})
    before, after = (version.spec["tasks"][0] for version in (first, first.study.current_version()))
    assert (after["source"], after["weights"]["lily"]) == (before["source"], 3)
    borrowed = first.source.replace("id: river", "id: quickstart")
    assert "may not run code" in Editor(admin_client, "yaml").press("save", {"text": borrowed}).shown


def test_two_tabs_of_one_login_keep_each_others_unsaved_changes_and_hold_up_a_launch(version, admin_client):
    Study.objects.update(state="draft")
    one, idle, other = Editor(admin_client), Editor(admin_client), Editor(admin_client, "tasks")
    one.press("", {"consent": "Rewritten."})
    assert "Rewritten." in idle.press("show:tasks").text
    assert all(part in other.press("", {"tasks.0.weights.gem": "-6"}).text for part in ("Rewritten.", "gem: -6"))
    assert all(part in one.press("", {"consent": "Again."}).text for part in ("Again.", "gem: -6"))
    admin_client.post("/admin/study/quickstart/state/", {"state": "open"})
    assert Study.objects.get().state == "draft"


def test_contrasts_and_partners_follow_a_task_that_is_renamed_or_removed(load, admin_client):
    others = "  - {id: hard, domain: gridworld, reward: high}\n"
    others += "  - {id: busy, domain: gridworld, reward: low, rover: easy, counterbalance_with: park}\n"
    load(QUICKSTART + others + "contrasts:\n  - {low: park, high: hard}\n  - {low: park, high: busy}\n", prepare=False)
    editor = Editor(admin_client, "tasks").press("", {"tasks.0.id": "lawn"})
    assert "park" not in editor.text
    spec = parse_study(editor.press("remove:tasks.1").text, "").spec.frozen()
    assert ([each["high"] for each in spec["contrasts"]], spec["partners"]["busy"]) == (["busy"], "lawn")
    assert parse_study(editor.press("remove:tasks.0").text, "").spec.frozen()["partners"] == {}


def test_the_review_says_how_many_places_a_renamed_condition_opens(load, admin_client):
    load(QUICKSTART + "recruitment: {places_per_cell: 20}\n")
    editor = Editor(admin_client, "conditions")
    assert "This opens 20 more places" in editor.press("save", {"conditions.0.name": "weights"}).shown
