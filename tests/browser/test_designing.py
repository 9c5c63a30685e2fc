"""From a new study to a launched one, in a real browser."""

import re

from playwright.sync_api import expect

from tests.browser.driving import PHONE, Visitor, inspect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_study_is_designed_previewed_printed_and_launched(lab, new_page):
    with lab.serving() as server:
        page = new_page()
        page.goto(f"{server.url}/admin/new/")
        page.get_by_label("Username").fill("demo")
        page.get_by_label("Password").fill(server.password)
        press(page, "Log in")
        page.get_by_label("Title").fill("Robots à la carte")
        expect(page.get_by_label("Id", exact=True)).to_have_value("robots-a-la-carte")
        press(page, "Create study")
        page.get_by_label("Consent form").fill("Please **agree**.")
        press(page, "Conditions")
        press(page, "Remove condition 1")
        expect(page.get_by_label("Technique")).to_have_count(6)
        press(page, "YAML")
        text = page.get_by_label("The study file").input_value()
        page.get_by_label("The study file").fill(text.replace("apple: 4", "aple: 4"))
        expect(page.locator(".lines .faulty")).to_have_text(re.compile("Did you mean “apple”.*aple: 4"))
        page.set_viewport_size(PHONE)
        inspect(page)
        assert page.get_by_label("The study file").evaluate("(field) => field.scrollHeight <= field.offsetHeight")
        page.get_by_label("The study file").fill(text)
        press(page, "Save")
        expect(page.get_by_text("Saved as version 2.")).to_be_visible()

        page.get_by_role("link", name="Preview it").click()
        expect(page.frame_locator("iframe[title$=abstraction]").locator(".bars")).to_contain_text("Food")
        page.get_by_role("link", name="Step by step").click()
        frame = page.frame_locator("iframe")
        expect(frame.locator(".prose strong")).to_have_text("agree")
        frame.get_by_role("checkbox").check()
        press(frame, "Begin")
        expect(frame.locator("[data-kind=introduction]")).to_be_visible()
        page.get_by_role("link", name="Next step").click()
        expect(frame.locator(".moves-left")).to_have_text("16 moves left")
        page.keyboard.press("ArrowUp")
        expect(frame.locator(".moves-left")).to_have_text("15 moves left")
        assert page.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('rewardlab'))") == []
        inspect(page)

        page.get_by_role("link", name="Ethics pack").click()
        expect(page.get_by_role("button", name="Print or save as PDF")).to_be_enabled(timeout=60_000)
        for words in ("“factored”, page 5 of 5", "Stop, and delete my data", "We are comparing", "Mental demand"):
            expect(page.locator("#pack")).to_contain_text(words)
        page.get_by_role("link", name="Back to the preview").click()
        assert lab.query("SELECT count(*) FROM participants_participant") == [(0,)]
        press(page, "Launch")
        expect(page.get_by_text("The study is open.")).to_be_visible()


def test_with_storage_blocked_stop_carries_along_an_answer_on_its_way(lab, new_page):
    with lab.serving() as server:
        page = new_page()
        page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked'); }})")
        Visitor(page, server).go_to("introduction")
        page.route("**/api/answers/", lambda route: route.abort())
        press(page, "Continue")
        press(page, "Stop")
        press(page, "Stop, and keep my answers so far")
        expect(page.get_by_role("heading", name="You have stopped")).to_be_visible()
    assert lab.query("SELECT kind FROM participants_answer ORDER BY position") == [("consent",), ("introduction",)]
