import re

import jsonschema
import pytest
from ruamel.yaml import YAML

from studyserver.jobs.models import Job
from studyserver.studies.loading import load_study
from studyserver.studies.spec import StudySpec
from studyserver.studies.studyfile import InvalidStudyFile, parse_study, read_study_file
from tests.harness import DOCS
from tests.paid_study import QUICKSTART

SMALL = """\
id: small
title: A small study
consent: Do you agree?
conditions:
  - direct
  - technique: subset
    count: 2
tasks:
  - domain: gridworld
    weights:
      gem: 7
      apple: 2
      mud: -3
"""
BOMB = "".join(f"k{n}: &k{n} [{', '.join([f'*k{n - 1}' if n else 'x'] * 9)}]\n" for n in range(9))


def frozen(text):
    return parse_study(text, "study.yaml").spec.frozen()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("- direct", "- drect", "5: There is no technique “drect”. Did you mean “direct”?"),
        ("count: 2", "cuont: 2", "7: There is no setting “cuont”. Did you mean “count”?"),
        ("count: 2", "count: 3", "7: A subset must show .* Lower `count`"),
        ("technique: subset\n    count: 2", "direct", "6: Two conditions are called “direct”. Give this one its own"),
        ("gem: 7", "gems: 7", "11: There is no feature “gems”. Did you mean “gem”?"),
        ("gem: 7", "gem: 2", "12: “gem” also weighs 2.* Change one"),
        ("gem: 7", "gem: 11", "11: `gem` is not allowed.* less than or equal to 10"),
        ("gem: 7", "gem: 1.5", "11: `gem` has the wrong form. It is “1.5”. Make it a whole number"),
        ("gem: 7", "gem:", "11: A value is missing here. Give one"),
        ("gem: 7", "Mud: 7", "13: `mud` is already set on line 11. Remove one"),
        (
            "mud: -3",
            "mud: -3\n      " + "\n      ".join(["sand: 1", "coin: 3", "water: 4", "grass: 5", "flower: 6"]),
            "10: 8 features",
        ),
        ("gridworld", "chess", "9: There is no domain “chess”. Use one of: gridworld"),
        ("    weights:", "    reward: low\n    weights:", "9: A task needs one reward. Give either"),
        ("consent: Do you agree?\n", "", "1: `consent` is missing. Add it"),
        ("id: small", "id: my study", "1: `id` has a character that is not allowed.* Use letters"),
        ("A small study", "Robots: a study", "2: This is not valid YAML.* put quotes around"),
        ("A small study", '"A small study', "2: This is not valid YAML.* close every quote"),
        ("A small study", "A\x0bstudy", "2: There is an invisible control character"),
        ("  - direct", "\t- direct", "5: The line is indented with a tab"),
        ("id: small", "id: small\npreference:\n  pair: 3", "3: There is no setting “pair”. Did you mean “pairs”?"),
        ("id: small", "id: small\npreference: {against_signs: 0.6}", "2: .* add up to more than 1. Lower one"),
        ("id: small", "id: small\norder: size", "2: `order` is not allowed.* 'signed' or 'magnitude'"),
        ("mud: -3", "mud: -3\n    rover: easy\nviewing: {max_seconds: 2}", "14: This rover may not be in danger"),
        ("gridworld", "my_world.py", "9: This study file may not run code. Name an installed domain"),
        ("    weights:", "    rover: harder\n    weights:", "10: `rover` is not allowed.* 'easy', 'medium' or 'hard'"),
        ("id: small", "id: small\nviewing: {min_seconds: 9, max_seconds: 5}", "2: `min_seconds` is above"),
        ("mud: -3", "mud: -3\n    viewing: {max_seconds: 5}\nviewing: {min_seconds: 9}", "14: With the study's"),
        ("mud: -3", "mud: -3\n    rover: easy\nkeep_explanation: true", "15: An explanation that is kept would undo"),
        ("mud: -3", "mud: -3\n    concepts: [{label: Loot, members: [jem]}]", "14: There is no feature “jem”"),
        ("mud: -3", "mud: -3\n    concepts: [{label: Gem, members: [gem]}]", "14: “Gem” already names a feature"),
        ("mud: -3", "mud: -3\n    counterbalance_with: other", "14: There is no other task “other”"),
        ("id: small", "id: small\nbetween: [reward]", "2: No contrast is on the reward axis"),
        ("id: small", "id: small\ntasks_per_person: 2", "2: Some participants have only 1 to pick from"),
        ("id: small", "id: small\ncontrasts: [{low: main, high: main}]", "2: .* differ on no axis"),
        ("id: small", "id: small\ncontrasts: [{low: main, hihg: main}]", "2: There is no setting “hihg”"),
        ("title: ", "title:\xa0", "2: The colon is followed by a no-break space"),
        ("id: ", "id:\xa0", "1: The colon is followed by a no-break space"),
        ("Do you agree?", "|\n  Contact:\xa0us\nseed: 1\ndebrief: a: b", "6: This is not valid YAML"),
        (SMALL, f"```yaml\n{SMALL}```", "1: The file is wrapped in a Markdown code fence"),
        ("id: small", "id: small\npreference: {pairs:3}", "2: .* Put a space after the colon"),
        *(
            ("id: small", f"id: small\n{setting}", f"2: {message}")
            for setting, message in [
                ("recruitment: {platform: prolific}", "Nobody could be paid"),
                ("recruitment: {platform: mturk}", "`platform` is not allowed"),
                ("recruitment: {exits: {completed: A1, withdrew: A1}}", "This is the exit for `completed`"),
                ("recruitment: {exits: {complete: A1}}", "There is no setting “complete”. Did you mean “completed”"),
                ("recruitment: {exits: {completed: 'javascript:alert(1)'}}", "Give a code .* starts with https://"),
                ("recruitment: {exits: {completed: 'https://a.example/{id}'}}", "People arrive with no id"),
                ("recruitment: {platform: lab, exits: {completed: 'https://a.example/{ID}'}}", "The only placeholder"),
                ("recruitment: {platform: sona, exits: {completed: C0DE}}", "Give SONA’s client-side"),
                ("recruitment: {platform: prolific, exits: {completed: 'https://a.example'}}", "Give the code"),
                ("recruitment: {platform: lab, exits: {completed: 'https://a.example/?r=%RID%'}}", "The only placeh"),
                ("recruitment: {exits: {completed: 'https://app.prolific.com/?cc=A'}}", "No ids would be recorded"),
                ("debrief: You met robot #1 today", "YAML drops everything from “ #”"),
                ("recruitment: {id_parameter: pid}", "`id_parameter` is only for `platform: panel`"),
                ("bonus: {maximum: 150}", "`maximum` is not allowed.* 100"),
                ("bonus: {maximum: £1.50}", "`maximum` has the wrong form.* no currency sign"),
                ("bonus: {maximum: 1.505}", "`maximum` is not allowed.* 2 decimal places"),
                ("exclude: [FS]", "A low score is what the study measures"),
                ("exclude: [inattentive]", "No item is an attention check"),
                ("language: Swiss German", "`language` has the wrong form.* such as de"),
                ("wording: {consent_titel: Hi}", "There is no text “consent_titel”. Did you mean “consent_title”"),
                ("wording: {Before you begin: Hi}", "That text is called `consent_title`"),
                ("wording: {moves_left: '{zahl} Züge'}", "There is no placeholder “zahl”. Use one of: count"),
                ("questionnaires: [tlx-nasa]", "There is no built-in questionnaire"),
                ("questionnaires: [NASA TLX, nasa_tlx]", "Two questionnaires are called “nasa-tlx”"),
                ("questionnaires: [{title: Mine}]", "A questionnaire needs an `id` and `items`"),
                ("questionnaires: [{use: comprehension, when: end}]", "An item with `correct` turns people away"),
            ]
        ),
        *(
            (
                "id: small",
                f"id: small\nquestionnaires:\n- id: q\n  items:\n  - {{id: a, text: A, {item}}}",
                f"5: {message}",
            )
            for item, message in [
                ("type: choice", "A choice needs `options`"),
                ("type: choice, optoins: [a, b]", "There is no setting “optoins”. Did you mean “options”"),
                ("type: choice, options: [a, A]", "Two options are the same"),
                ("type: text, min: 3", "A text item has no `min`"),
                ("type: likert, expected: Disagre", "There is no option “Disagre”. Did you mean “Disagree”"),
                ("type: likert, expected: Agree, optional: true", "A check cannot be optional"),
                ("type: slider, min: 100", "`min` is 100, and must be below"),
                ("type: slider, step: 7", "These steps do not lead"),
                ("type: slider, step: 5, expected: {min: 1, max: 4}", "No possible answer would pass"),
                ("type: number, eligible: 18", "That would admit only exactly 18"),
                ("type: choice, options: [Under 1,500, More]", "The comma in this number would split"),
                ("type: slider, low: No, not at all", "A value is missing here.* may need quotes"),
                ("type: number, eligible: adults", "Give one number, or a range"),
                ("type: number, eligible: {least: 18}", "There is no setting “least”"),
            ]
        ),
        (SMALL, "# nothing\n", "1: The file is empty"),
        (SMALL, "just words", "1: The file has the wrong form"),
        (SMALL, "a: " + "[" * 100_000, "1: Values are nested more than 20 deep"),
        (SMALL, BOMB, r"\d: The file expands past"),
        (SMALL, "a: &a [*a]", "1: The file expands past"),
    ],
    ids=lambda text: text[:20],
)
def test_an_invalid_file_names_the_line_the_cause_and_the_fix(old, new, message):
    with pytest.raises(InvalidStudyFile, match=rf"(?m)^study\.yaml:{message}"):
        frozen(SMALL.replace(old, new))


@pytest.mark.parametrize(
    "variant",
    [
        "\ufeff" + QUICKSTART,
        QUICKSTART.replace("\n", "\r\n"),
        "\n\n---\n" + QUICKSTART + "\n\n",
        QUICKSTART.replace("title:", "Title:").replace("- direct", "- Direct").replace("gem:", "GEM:"),
        QUICKSTART.replace("gridworld", "GridWorld").replace("id: quickstart", "id: Quickstart"),
        QUICKSTART.replace("-5", "−5").replace("apple: 4", "apple: '+4'").replace("sand: -2", "sand: -2.0"),
        QUICKSTART + "      water: 0\nKeep-explanation: no\norder: Signed\n",
    ],
    ids=["mark", "crlf", "blank", "key-case", "value-case", "numbers", "defaults"],
)
def test_a_file_as_people_save_it_is_the_same_study(variant, tmp_path):
    (tmp_path / "study.yaml").write_bytes(variant.encode())
    assert read_study_file(tmp_path / "study.yaml").spec.frozen() == frozen(QUICKSTART)


@pytest.mark.parametrize(
    ("content", "message"),
    [(SMALL.replace("agree", "agrée").encode("cp1252"), ":3: This is not UTF-8"), (b"#" * 300_000, "over 256,000")],
    ids=["encoding", "size"],
)
def test_an_unreadable_file_is_refused(content, message, tmp_path):
    (tmp_path / "study.yaml").write_bytes(content)
    with pytest.raises(InvalidStudyFile, match=message):
        read_study_file(tmp_path / "study.yaml")


def test_the_manuals_examples_prepare_and_fit_the_json_schema(load):
    pages = ("study-file", "recruiting", "questionnaires", "quality")
    manual = "".join((DOCS / f"{page}.md").read_text(encoding="utf-8") for page in pages)
    blocks = re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)
    # A block without an id is a section to add to a study.
    bare = QUICKSTART.replace("questionnaires:", "# questionnaires:")
    examples = [
        block if block.startswith("id:") else bare.replace("quickstart", f"s{at}") + block
        for at, block in enumerate(blocks)
    ]
    assert len(examples) > len(pages)
    for text in (QUICKSTART, *examples):
        assert load(text).is_ready()
        jsonschema.validate(YAML().load(text), StudySpec.model_json_schema())


@pytest.mark.django_db
def test_a_version_is_its_meaning_and_shares_unchanged_materials():
    def load(text):
        version, is_new = load_study(parse_study(text, "study.yaml"))
        return version.number, is_new, Job.objects.count()

    assert load(SMALL) == (1, True, 9)
    assert load("# A comment\n" + SMALL) == (1, False, 9)
    assert load(SMALL.replace("agree", "consent")) == (2, True, 9)
    assert load(SMALL.replace("count: 2", "count: 1")) == (3, True, 10)
    assert load(SMALL) == (1, False, 10)
    assert Job.objects.first().versions.first().study.current_version().source == SMALL
