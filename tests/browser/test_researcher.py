"""A researcher who never leaves the dashboard."""

import json

from playwright.sync_api import expect

from tests.browser.driving import sign_in
from tests.harness import call, enter, skip_to


def take_part(server, text, study="quickstart", until="end"):
    token = enter(server, study)
    step = skip_to(server, token, lambda step: step["kind"] == "free_response")
    assert call(server, "/api/answers/", token, {"step": step["index"], "answer": {"text": text}})[0] == 201
    skip_to(server, token, lambda step: step["kind"] == until)


def press(page, keys):
    """The last of these keys leads to another page."""
    *earlier, last = keys.split()
    expect(page.locator(".stances :focus")).to_have_count(1)
    for key in earlier:
        page.keyboard.press(key)
    with page.expect_navigation():
        page.keyboard.press(last)


def test_a_text_is_coded_corrected_and_adjudicated_by_keys_alone(lab, new_page):
    def codes():
        return [json.loads(code) for (code,) in lab.query("SELECT code FROM scoring_coding ORDER BY id")]

    with lab.serving() as server:
        take_part(server, "It loves mushrooms more than apples, and avoids sand.", until="feature_selection")
        page = new_page()
        sign_in(page, server)
        page.get_by_role("link", name="Code free responses").click()
        expect(page.get_by_text("Reading the latest texts")).to_be_hidden(timeout=60_000)
        page.get_by_role("link", name="Code new texts").click()
        expect(page.locator("mark", has_text="mushrooms")).to_be_visible()
        desk = page.url
        press(page, "Enter")
        expect(page.get_by_role("alert")).to_contain_text("Give a stance")
        press(page, "m y Enter")
        stances = {"mushroom": "seeks", "apple": "seeks", "sand": "avoids"}
        assert codes() == [{"stances": stances, "more_important": [["mushroom", "apple"]]}]
        page.goto(desk)
        press(page, "/ s a n Enter x ArrowUp a > o f u n Enter a > Enter")
        stances = {"mushroom": "seeks", "apple": "seeks", "water": "avoids", "fun": "avoids"}
        assert codes() == [{"stances": stances, "more_important": [["mushroom", "apple"], ["water", "fun"]]}]

        lab.query("INSERT INTO auth_user VALUES (9, '', NULL, 0, 'other', '', '', 0, 1, '2027-01-01', '')")
        lab.query("UPDATE scoring_coding SET coder_id = 9")
        page.reload()
        page.get_by_role("link", name="Give a second reading").click()
        press(page, "0 Enter")
        expect(page.locator("#agreement")).to_contain_text("demo and other")
        page.get_by_role("link", name="Settle disagreements").click()
        press(page, "2 Enter")
        first, second, settled = codes()
        assert (second["stances"], settled) == ({}, first)
