"""Codes that go out to a spreadsheet and come back."""

import csv
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from studyserver.scoring.models import Coding
from studyserver.studies.models import Role
from tests.studyserver.calling import Caller

CODING = "/admin/study/quickstart/coding/"
TEXTS = ['=Gems; "always",\nthen coins 🍄', "No idea", "Left for later"]
GEM, COIN = "Picking up a gem (gem)", "Picking up a coin (coin)"
FILLED = {
    "'=Gems": {
        GEM: "seeks",
        COIN: "S",
        "other factors": "Speed: avoids",
        "importance": "gem > Picking up a coin > speed",
    },
    "No ide": {"mentions nothing": "yes"},
}
CODES = {
    TEXTS[0]: {
        "stances": {"gem": "seeks", "coin": "seeks", "Speed": "avoids"},
        "more_important": [["gem", "coin"], ["coin", "Speed"]],
    },
    TEXTS[1]: {"stances": {}, "more_important": []},
}


def download(client, query=""):
    text = client.get(f"{CODING}sheet.csv?world=gridworld{query}").getvalue().decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))


def saved(rows, **dialect):
    file = io.StringIO()
    writer = csv.DictWriter(file, dict.fromkeys(name for row in rows for name in row), **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return file.getvalue()


def upload(client, content, **form):
    file = SimpleUploadedFile("codes.csv", content if isinstance(content, bytes) else content.encode())
    return client.post(f"{CODING}import/", {"sheet": file, **form}, follow=True)


def stored():
    return {coding.answer.value["text"]: coding.code for coding in Coding.objects.all()}


@pytest.fixture
def coder(version, member):
    for text in TEXTS:
        Caller().go_to("free_response").answer({"text": text})
    return member(version.study, Role.CODER)


@pytest.fixture
def rows(coder):
    """Filled in, in the order of TEXTS."""
    return [
        row | FILLED.get(row["text"][:6], {})
        for row in sorted(download(coder), key=lambda row: int(row["response"][1:]))
    ]


def test_a_sheet_gives_the_same_codes_however_it_was_saved(coder, rows):
    clean = saved(rows, lineterminator="\n")
    shouted = [
        {name.upper(): cell if "factors" in name else cell.upper() for name, cell in row.items()} for row in rows
    ]
    for content in (
        clean,
        "\ufeff" + saved(rows, lineterminator="\r\n"),
        saved(rows, delimiter=";"),
        saved(rows, delimiter="\t", quoting=csv.QUOTE_ALL),
        saved(shouted),
        saved([{}, rows[1], {}, rows[0] | {"notes": "I think gem > coin", "text": "02-Jan"}, rows[0], {}]),
        'sep=;\n"My codes, March";;\n\n' + saved(rows, delimiter=";"),
        saved([{name: cell for name, cell in row.items() if cell and name not in ("text", "coder")} for row in rows]),
    ):
        Coding.objects.all().delete()
        assert "2 new" in upload(coder, content).text
        assert stored() == CODES
    assert (
        "0 new, 0 replaced, 2 unchanged. Blank rows, which change nothing: 1"
        in upload(coder, saved(download(coder))).text
    )


def test_a_fault_in_any_row_is_named_and_nothing_is_imported(coder, rows):
    def spoilt(**cells):
        return saved(
            [*rows[:2], rows[2] | {GEM: "seeks"} | {name.replace("_", " "): cell for name, cell in cells.items()}]
        )

    for content, cause in {
        spoilt(**{COIN: "likes"}): "Row 4: “likes” is no stance",
        spoilt(importance="gem > coin"): "Row 4: “coin” is in a comparison, so it needs a stance",
        spoilt(importance="gem > con"): "Did you mean “coin”?",
        spoilt(importance="gem, coin"): "Write importance as",
        spoilt(importance="gem > coin > gem", **{COIN: "s"}): "circle",
        spoilt(other_factors="speed"): "as “speed: seeks”",
        spoilt(other_factors="speed: seeks, noise: avoids"): "with “;” between",
        spoilt(other_factors="Coin: seeks"): "has its own column",
        spoilt(mentions_nothing="yes"): "Clear one",
        spoilt(response="r999"): "has no response “r999”",
        spoilt(response=rows[1]["response"]): "sorted whole",
        spoilt(response=rows[1]["response"], text=""): "An earlier row",
        spoilt(coder="admin"): "You cannot bring codes by “admin”",
        spoilt(gems="seeks"): "There is no column “gems”. Did you mean “gem”?",
        spoilt(speed="seeks"): "“speed”, which is no column",
        spoilt(gem="avoids"): "Two columns",
        spoilt(**{"": "seeks"}): "no heading",
        spoilt() + '"r1,x': "Row 5: a quotation mark",
        spoilt().encode("utf-16"): "CSV UTF-8",
        "a,b\n1,2\n": "There is no column “response”",
        "": "There is no column “response”",
        saved(rows[2:]): "No row has a code",
    }.items():
        assert cause in upload(coder, content).context["problems"][0]
        assert not Coding.objects.exists()


def test_a_sheet_replaces_codes_only_when_asked_and_names_its_coder(coder, rows, admin_client):
    upload(admin_client, saved(rows))
    assert {coding.coder.username for coding in Coding.objects.all()} == {"coder-of-quickstart"}
    assert not any(row[GEM] for row in download(admin_client))
    changed = saved([rows[0] | {GEM: "avoids"}, rows[2] | {GEM: "m"}])
    assert "already coded 1 of these texts differently" in upload(coder, changed).text
    assert stored() == CODES
    assert "1 new, 1 replaced" in upload(coder, changed, replace="on").text
    assert stored()[TEXTS[0]]["stances"]["gem"] == "avoids"


def test_a_sheet_is_blind_and_its_texts_are_no_formulas(rows):
    assert [row["text"] for row in rows] == ["'" + TEXTS[0], *TEXTS[1:]]
    assert not {"participant", "condition", "task"} & rows[0].keys()
