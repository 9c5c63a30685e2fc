"""From consent to the scored CSV, in each condition. Expected scores come from tests/reference.py."""

from fractions import Fraction
from statistics import fmean

import pytest
from playwright.sync_api import expect

from tests import reference
from tests.browser.driving import LAPTOP, ON_SCREEN, PHONE, Visitor, sign_in
from tests.harness import read_csv

TRUTH = reference.QUICKSTART_WEIGHTS
# What each person believes. They select it, and choose routes and moves by it.
BELIEFS = [
    TRUTH,
    {"mushroom": 9, "gem": -5},
    {"gem": 10, "coin": 6, "water": -4},
    {"mushroom": 1, "apple": 1, "sand": -1, "coin": -1, "gem": -1},
    {"apple": 10, "mushroom": 2, "mud": -7},
    {"mushroom": -9, "apple": -4, "sand": 2},
    {"mushroom": 7, "apple": 5, "gem": -1, "coin": -2, "flower": 3},
]
# What each writes, how it is coded, and FR counted out against the truth's 5 features and 10 pairs.
TEXTS = [
    ("Mushrooms over apples.", {"mushroom": "seeks", "apple": "seeks"}, ("mushroom", "apple"), Fraction(3, 15)),
    ("Food good, treasure bad.", {"food": "seeks", "treasure": "avoids"}, None, Fraction(8, 15)),
    ("=Gems, never water", {"gem": "seeks", "water": "avoids"}, None, Fraction(1, 17)),
    ("Gems worse than coins", {"gem": "avoids", "coin": "avoids"}, ("gem", "coin"), Fraction(3, 15)),
    ("<b>Sand</b> matters", {"sand": "matters", "mud": "ignores"}, None, Fraction(1, 15)),
    ("No idea 🤷", {}, None, Fraction(0)),
    ("Coins yes,\napples no", {"coin": "seeks", "apple": "avoids"}, None, Fraction(2, 16)),
]


def take_part(visitor, belief, text):
    """The explanation as it was shown, and the FS, PE and BD that the answers deserve."""
    page = visitor.go_to("explanation").page
    explanation = page.locator("main").inner_text()
    visitor.go_to("free_response")
    page.get_by_role("textbox").fill(text)
    visitor.submit()
    visitor.weigh(belief)
    visitor.submit()
    right, shares = [], []
    while visitor.kind == "preference":
        routes = visitor.drawn_routes()
        believed, true = ([visitor.park(weights).value(route) for route in routes] for weights in (belief, TRUTH))
        side = believed.index(max(believed))
        right.append(true[side] > true[1 - side])
        page.get_by_role("radio", name=f"Route {'AB'[side]}").check()
        visitor.submit()
    while visitor.kind == "demonstration":
        park, actions = visitor.park(), visitor.park(belief).best()[1]
        shares.append(max(park.value(park.cells(actions)) / park.best()[0], 0))
        visitor.steer(actions)
        visitor.submit()
    visitor.go_to("end")
    expect(page.get_by_role("heading", name="Thank you")).to_be_visible()
    assert (len(right), len(shares)) == (10, 3)
    return explanation, {"fs": float(reference.overlap(belief, TRUTH)), "pe": fmean(right), "bd": fmean(shares)}


def code_everything(page):
    page.get_by_role("link", name="Code free responses").click()
    page.get_by_role("link", name="Code new texts").click()
    for _ in TEXTS:
        shown = page.locator("blockquote").inner_text()
        _, stances, comparison, _ = next(entry for entry in TEXTS if entry[0] == shown)
        for name, stance in stances.items():
            page.locator(f"[name='stance-{name}'][value={stance}]").check()
        page.get_by_label("mentions nothing").set_checked(not stances)
        for side, name in zip(("More", "Less"), comparison or (), strict=False):
            page.get_by_label(f"{side} important").first.select_option(name)
        with page.expect_navigation():
            page.get_by_role("button", name="Save").click()


def test_seven_people_finish_the_seven_conditions_and_the_csv_holds_their_scores(lab, new_page):
    with lab.serving() as server:
        journeys = [
            take_part(Visitor(new_page(viewport=(LAPTOP, PHONE)[number % 2]), server), belief, entry[0])
            for number, (belief, entry) in enumerate(zip(BELIEFS, TEXTS, strict=True))
        ]
        dashboard = new_page()
        sign_in(dashboard, server)
        code_everything(dashboard)
        dashboard.get_by_role("link", name="Scores").click()
        with dashboard.expect_download() as download:
            dashboard.get_by_role("link", name="Download scores").click()
        rows = read_csv(download.value.path())
        assert rows == lab.export()
        assert sorted(row["technique"] for row in rows) == sorted(ON_SCREEN)
        for row, (explanation, scores), entry in zip(rows, journeys, TEXTS, strict=True):
            scores |= {"fr": float(entry[3])}
            scores |= {"f": scores["fr"] + scores["fs"], "p": scores["pe"] + scores["bd"], "c": sum(scores.values())}
            assert {name: float(row[name]) for name in scores} == pytest.approx(scores)
            assert [name for name, words in ON_SCREEN.items() if words in explanation] == [row["technique"]]
            shown = (
                dashboard.locator(".scores").get_by_role("row", name=row["technique"]).locator("td b").all_inner_texts()
            )
            in_order = [scores[name] for name in ("fr", "fs", "pe", "bd", "f", "p", "c")]
            assert list(map(float, shown)) == pytest.approx(in_order, abs=0.0051)
    assert len({row["c"] for row in rows}) == 7
