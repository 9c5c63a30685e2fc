"""Play and viewing when the line stalls or the page is reloaded. benchmarks/playing.py times them under delay."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import Visitor, agent_after_replay, set_hidden
from tests.paid_study import QUICKSTART

STUDY = "reward-explanations"


@pytest.fixture(scope="module")
def lab(full_study, tmp_path_factory):
    return full_study.copy(tmp_path_factory.mktemp("play"))


@pytest.fixture(scope="module")
def server(browser, lab):
    with lab.serving(study=STUDY) as server:
        yield server


def at_demonstration(page, server, agent):
    visitor = Visitor(page, server, STUDY)
    with page.expect_response("**/api/ahead/"):
        return visitor.skip_to(lambda step: step["kind"] == "demonstration" and step["world"]["agent"] == agent)


def stall(page):
    """Holds every request to look ahead, until the function returned is called."""
    held, released = [], []
    page.route("**/api/ahead/", lambda route: route.continue_() if released else held.append(route))

    def release():
        released.append(True)
        for route in held:
            route.continue_()

    return release


def send(visitor):
    with visitor.page.expect_request("**/api/answers/") as sent:
        visitor.submit()
    return sent.value.post_data_json["answer"]


def test_keys_are_drawn_without_the_server_and_then_queued_and_never_dropped(new_page, server, lab):
    visitor = at_demonstration(new_page(), server, "plane")
    page, step = visitor.page, visitor.step
    best, release = lab.truth_of(step)[1]["best_actions"], stall(page)
    for moves, action in enumerate(best[:12], 1):
        visitor.steer([action])
        assert page.inner_text(".moves-left") == f"{44 - moves} moves left"
    visitor.steer(best[12:])
    expect(page.locator(".status")).to_contain_text("Your moves are kept")
    release()
    expect(page.locator(".status")).to_contain_text("complete")
    assert visitor.agent_on_screen() == agent_after_replay(lab, step, best)
    answer = send(visitor)
    assert (answer["actions"], answer["pauses"][0]["cause"]) == (best, "network")


def test_a_long_route_survives_a_reload_and_can_be_undone_to_its_start(new_page, server, lab):
    visitor = at_demonstration(new_page(), server, "drone")
    page, best = visitor.page, lab.truth_of(visitor.step)[1]["best_actions"]
    visitor.steer(best[:17])
    expect(page.locator(".moves-left")).to_have_text("27 moves left")
    trail = page.locator(".trail").get_attribute("d")
    visitor.reload()
    expect(page.locator(".trail")).to_have_attribute("d", trail)
    for _ in range(20):
        page.keyboard.press("Backspace")
    visitor.steer(best)
    expect(page.locator(".status")).to_contain_text("complete")
    assert send(visitor)["actions"] == best


def test_a_flight_pauses_for_the_line_resumes_after_a_reload_and_has_limited_attempts(new_page, server, lab):
    visitor = at_demonstration(new_page(), server, "lander")
    page, step = visitor.page, visitor.step
    expect(page.locator(".status")).to_contain_text("Attempt 1 of 2")
    release = stall(page)
    page.keyboard.down("ArrowUp")
    expect(page.locator(".status")).to_contain_text("waiting for the connection")
    expect(page.locator(".moves-left")).to_have_text("198 moves left")
    page.keyboard.up("ArrowUp")
    page.wait_for_timeout(1100)
    release()
    page.get_by_role("button", name="Resume").click()
    expect(page.locator(".moves-left")).not_to_have_text("198 moves left")
    visitor.reload()
    expect(page.locator(".status")).to_contain_text("Press Resume")
    visitor.submit_button.click()
    expect(page.get_by_role("alert")).to_contain_text("finish an attempt")
    visitor.fly([])
    page.get_by_role("button", name="Try again").dblclick(delay=100)
    expect(page.locator(".status")).to_contain_text("Attempt 2 of 2")
    visitor.reload()
    expect(page.locator(".status")).to_contain_text("Attempt 2 of 2")
    visitor.fly([1, 3])
    visitor.reload()
    expect(page.locator(".status")).to_contain_text("last attempt")
    expect(page.get_by_role("button", name="Try again")).to_be_hidden()
    seen, answer = visitor.agent_on_screen(), send(visitor)
    assert seen == agent_after_replay(lab, step, answer["actions"])
    assert ([route[:3] for route in answer["earlier"]], answer["actions"][:3]) == ([[2, 2, 0]], [1, 3, 0])
    assert answer["pauses"][0] | {"ms": 0} == {"attempt": 0, "move": 2, "ms": 0, "cause": "network"}
    assert "away" in [pause["cause"] for pause in answer["pauses"]]


@pytest.mark.parametrize("hertz", [30, 144])
def test_a_flight_has_one_speed_on_any_screen_and_pauses_when_hidden_or_covered(new_page, server, hertz):
    page = new_page()
    page.clock.install()
    visitor = at_demonstration(page, server, "lander")
    expect(page.locator(".status")).to_contain_text("Attempt 1")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    page.evaluate("(ms) => { window.requestAnimationFrame = (draw) => setTimeout(draw, ms); }", 1000 / hertz)

    def moves_after(milliseconds):
        for _ in range(milliseconds // 200):
            page.wait_for_timeout(100)
            page.clock.run_for(200)
        return 200 - int(page.inner_text(".moves-left").split()[0])

    page.get_by_role("button", name="Start").click()
    assert moves_after(1000) == 6
    set_hidden(page, True)
    assert moves_after(600) == 6
    set_hidden(page, False)
    page.get_by_role("button", name="Resume").click()
    page.get_by_role("button", name="Stop").click()
    page.keyboard.press("ArrowUp")
    assert moves_after(400) == 7
    page.get_by_role("button", name="Go back").click()
    page.clock.resume()
    visitor.fly([])
    pauses = [pause for pause in send(visitor)["pauses"] if pause["cause"] == "away"]
    assert [(pause["move"], pause["ms"] >= 400) for pause in pauses] == [(6, True), (7, True)]


def test_an_arrow_that_the_world_does_not_use_does_not_scroll(new_page, server):
    page = at_demonstration(new_page(viewport={"width": 900, "height": 400}), server, "plane").page
    page.keyboard.press("ArrowDown")
    page.wait_for_timeout(300)
    assert page.evaluate("[scrollY, document.documentElement.scrollHeight > innerHeight]") == [0, True]


def test_a_second_tab_gives_no_extra_attempt(new_page, server):
    visitor = at_demonstration(new_page(), server, "lander")
    second = visitor.page.context.new_page()
    second.goto(visitor.page.url)
    second.get_by_role("button", name="Continue where I left off").click()
    expect(second.locator(".status")).to_contain_text("Attempt 1 of 2")
    visitor.fly([])
    second.get_by_role("button", name="Go on here").click()
    expect(second.locator(".status")).to_contain_text("Send this attempt")
    second.get_by_role("button", name="Try again").click()
    expect(visitor.page.get_by_role("heading", name="open in another tab")).to_be_visible()


def test_viewing_has_a_minimum_and_a_maximum_that_a_reload_does_not_reset(prepared, tmp_path, new_page):
    lab, page = prepared.copy(tmp_path), new_page()
    lab.load(QUICKSTART + "viewing: {min_seconds: 20, max_seconds: 60}\n")
    page.clock.install(time=0)
    with lab.serving() as server:
        visitor = Visitor(page, server).go_to("practice")
        page.clock.pause_at(600)
        visitor.go_to("explanation").fill_in()
        page.clock.run_for(19_000)
        visitor.submit_button.click(force=True)
        expect(page.get_by_role("alert")).to_contain_text("at least 20 seconds")
        visitor.reload()
        page.clock.run_for(40_000)
        expect(page.get_by_role("timer")).to_have_text("1 s left")
        visitor.submit(lambda: page.clock.run_for(1100))
    assert (visitor.kind, lab.export()[0]["viewing_seconds"]) == ("free_response", "60.0")
