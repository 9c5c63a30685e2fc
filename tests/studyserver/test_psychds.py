"""The archive follows Psych-DS, is enough to repeat the study, and is safe to publish."""

import hashlib
import json

import pytest
from django.test import Client
from ruamel.yaml import YAML

from studyserver.exports.materials import without_recruitment
from studyserver.pilot.responders import Oracle
from studyserver.pilot.simulation import simulate
from studyserver.studies.design import design_of
from studyserver.studies.studyfile import parse_study
from tests.paid_study import CODES, QUICKSTART, prolific_id
from tests.psychds_rules import faults
from tests.studyserver.calling import rows_in
from tests.studyserver.eventful import eventful, unzipped

SCORES = "data/description-scores_data.csv"
SONA = "https://x.sona-systems.com/webstudy_credit.aspx?experiment_id=1&credit_token=SECRET"


def test_the_archive_follows_the_rules_and_the_check_sees_each_breach(load):
    archive = unzipped(eventful(load).version, "psych-ds.zip")
    assert list(faults(archive)) == []
    scores, about = archive[SCORES], archive["dataset_description.json"]
    for path, content, fault in [
        (SCORES, scores + b"\r\n", "another length"),
        (SCORES, scores.replace(b",human,", b',hu"man,'), "not CSV"),
        (SCORES, b"\xef\xbb\xbf" + scores, "not described"),
        (SCORES, scores.replace(b",fs,", b",fr,"), "repeats a column"),
        ("data/study-reward-explanations_data.csv", scores, "not keywords"),
        ("data/table-scores_data.csv", scores, "unofficial"),
        ("manifest.json", b"{}", "no place"),
        ("materials/weights.json", b'{"weights": {"type": 3}}', "not JSON-LD"),
        ("dataset_description.json", about.replace(b'"fr_auto"', b'"auto"'), "in no file"),
        ("dataset_description.json", about.replace(b'"Dataset"', b'"Thing"'), "not a schema.org Dataset"),
        ("dataset_description.json", about.replace(b'"unitText"', b'"unit"'), "properties"),
    ]:
        assert fault in str(list(faults(archive | {path: content})))


def test_it_holds_the_study_and_its_materials_and_no_secret(load):
    version = eventful(load).version
    archive = unzipped(version, "psych-ds.zip")
    everything = b"".join(archive.values()).decode()
    for secret in (*CODES.values(), prolific_id(1), "lovelace", "lindqvist", "Larch"):
        assert secret not in everything
    assert rows_in(archive["data/description-participants_data.csv"])[1]["exclusion_reason"] == "reviewed"
    folder = f"materials/{rows_in(archive[SCORES])[0]['version']}/"
    materials = {(each := json.loads(line))["part"]: each for line in archive[f"{folder}materials.jsonl"].splitlines()}
    assert materials.keys() == version.materials["park"].keys()
    assert materials["feature_selection"]["private"]["weights"]["mushroom"] == 9
    assert YAML(typ="safe").load(archive[f"{folder}frozen.yaml"]) == json.loads(json.dumps(version.spec))
    assert load(archive[f"{folder}study.yaml"].decode() + "recruitment: {platform: open}\n") == version
    files = json.loads(archive.pop("documentation/manifest.json"))["files"]
    assert {path: file["sha256"] for path, file in files.items()} == {
        path: hashlib.sha256(content).hexdigest() for path, content in archive.items()
    }


@pytest.mark.parametrize(
    "text",
    [
        f'"Recruitment" :\n  platform: sona  # SECRET\n\n# SECRET\n  exits:\n    completed: {SONA}\n{QUICKSTART}',
        f"{QUICKSTART}RECRUITMENT: {{exits: {{completed: SECRET}}}}".replace("\n", "\r\n"),
        QUICKSTART.replace("debrief: |", "debrief: | # SECRET"),
        "---\n" + QUICKSTART.replace("seed: 1", "seed: &n 010 # SECRET\nrecruitment: {timeout_minutes: *n}"),
        QUICKSTART.replace("seed: 1", "recruitment: {timeout_minutes: &n 7, exits: {completed: SECRET}}\nseed: *n"),
        QUICKSTART.replace("debrief: |", "debrief: >").replace(
            "title: How", "title: Ça 🍄 " + "very " * 30 + "\n  How"
        ),
    ],
)
def test_recruitment_goes_and_the_study_stays_however_the_file_is_written(text):
    public = without_recruitment(text)
    assert "SECRET" not in public
    assert parse_study(public, "public").spec.frozen() == parse_study(text, "own").spec.frozen()


def test_a_studys_own_domain_goes_with_it(version, settings, tmp_path):
    settings.DOMAINS_FOLDER, version.spec["tasks"][0]["source"] = tmp_path, "park@1"
    version.save()
    design_of.cache_clear()
    for name in ("park@1.py", "other@2.py"):
        (tmp_path / name).write_text(name)
    assert [content for path, content in unzipped(version, "psych-ds.zip").items() if ".py" in path] == [b"park@1.py"]


def test_an_archive_of_no_one_or_of_simulated_people_is_valid_and_says_so(load):
    def about(kind):
        archive = unzipped(version, "psych-ds.zip", kind)
        assert list(faults(archive)) == []
        return json.loads(archive["dataset_description.json"])

    version = load(prepare=False)
    assert about("real")["description"].endswith("real participants: 0.")
    simulate(Client(), load(), "oracle", Oracle, 0)
    assert about("simulated")["name"].endswith("(simulated participants)")
