"""What happens when people reload, lose their connection, make mistakes or use only a keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import KEYS, Visitor, sign_in


@pytest.fixture(scope="module")
def lab(prepared, tmp_path_factory):
    return prepared.copy(tmp_path_factory.mktemp("behaviour"))


@pytest.fixture(scope="module")
def server(browser, lab):
    with lab.serving() as server:
        yield server


@pytest.fixture
def visitor(new_page, server):
    return Visitor(new_page(), server)


def stored_texts(lab):
    return [row["text"] for row in lab.export(name="answers.csv")]


def test_a_reload_resumes_with_what_was_entered(visitor):
    page = visitor.page

    def on_screen():
        inputs = page.locator("input, textarea").evaluate_all("all => all.map((i) => [i.name, i.value, i.checked])")
        return inputs, page.locator("h1, .moves-left").all_inner_texts()

    for kind in ("free_response", "feature_selection", "preference", "demonstration"):
        visitor.go_to(kind)
        untouched = on_screen()
        visitor.fill_in()
        entered = on_screen()
        visitor.reload()
        assert on_screen() == entered != untouched
        visitor.submit()


def test_a_refused_answer_is_kept_with_the_reason(visitor):
    page = visitor.go_to("free_response").page
    page.get_by_role("textbox").fill("x" * 6000)
    visitor.submit_button.click()
    expect(page.get_by_role("alert")).to_contain_text("shorten your answer to 5000")
    expect(page.get_by_role("textbox")).to_have_value("x" * 6000)
    visitor.go_to("feature_selection")
    page.locator("input[name=gem]").check()
    visitor.submit_button.click()
    expect(page.get_by_role("alert")).to_contain_text("Picking up a gem")


def test_a_lost_reply_is_retried_and_stored_once(visitor, lab):
    page = visitor.go_to("free_response").page

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page.route("**/api/answers/", lose_the_reply)
    page.get_by_role("textbox").fill("sent over a bad line")
    visitor.submit_button.click()
    expect(page.locator("#notice")).to_contain_text("keep trying")
    visitor.submit(lambda: page.unroute_all(behavior="wait"))
    expect(page.locator("#notice")).to_be_empty()
    assert stored_texts(lab).count("sent over a bad line") == 1


def test_a_second_tab_is_asked_and_a_stale_one_is_told(visitor, server, lab):
    stale = visitor.go_to("free_response").page
    second = stale.context.new_page()
    second.goto(stale.url)
    second.get_by_role("button", name="Continue where I left off").click()
    for page, text in ((second, "from the second tab"), (stale, "from the stale tab")):
        page.get_by_role("textbox").fill(text)
        page.get_by_role("button", name="Continue").click()
        expect(page.get_by_role("heading", name="Which of these matter")).to_be_visible()
    expect(stale.locator("#notice")).to_contain_text("first answer stands")
    assert [text for text in stored_texts(lab) if "tab" in text] == ["from the second tab"]
    third = stale.context.new_page()
    third.goto(stale.url)
    third.get_by_role("button", name="That wasn’t me").click()
    expect(third.get_by_role("heading", name="Before you begin")).to_be_visible()


def test_opening_an_open_link_again_in_the_same_tab_asks_who_is_there(visitor):
    page = visitor.go_to("practice").page
    page.goto(page.url)
    page.get_by_role("button", name="Continue where I left off").click()
    expect(page.get_by_role("heading", name="Try the controls")).to_be_visible()


def test_the_end_of_a_double_click_cannot_pass_the_next_step(visitor):
    visitor.go_to("introduction").submit_button.dispatch_event("click", {"detail": 2})
    assert visitor.page.locator("form:not([inert])[data-kind=introduction]").count() == 1


def test_a_refusal_does_not_outlast_its_cause(visitor, new_page, server):
    researcher = new_page()
    sign_in(researcher, server)
    researcher.get_by_role("link", name="Open the study").click()
    researcher.get_by_role("button", name="Close").click()
    reopen = researcher.get_by_role("button", name="Reopen")
    expect(reopen).to_be_visible()
    visitor.fill_in()
    visitor.submit_button.click()
    expect(visitor.page.get_by_role("heading", name="This study is full")).to_be_visible()
    visitor.reload()
    assert visitor.kind == "end"
    with researcher.expect_navigation():
        reopen.click()
    visitor.reload()
    assert visitor.go_to("practice").kind == "practice"


def test_steering_refuses_illegal_moves_and_can_be_undone(visitor):
    page = visitor.go_to("practice").page
    first = visitor.park().best()[1][0]
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".status")).to_contain_text("can’t go that way")
    page.locator(f"[data-key={KEYS[first]}]").click()
    expect(page.locator(".moves-left")).to_have_text("15 moves left")
    visitor.submit_button.click()
    expect(page.get_by_role("alert")).to_contain_text("finish the route")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".moves-left")).to_have_text("16 moves left")


def test_the_player_plays_pauses_steps_and_replays(new_page, server):
    visitor = Visitor(new_page(reduced_motion="reduce"), server).go_to("preference")
    clock, player = visitor.page.clock, visitor.page.get_by_role("group", name="Route A")
    clock.install(time=0)
    clock.pause_at(60)

    def moves_after(control, milliseconds):
        player.get_by_role("button", name=control, exact=True).click()
        clock.run_for(milliseconds)
        return 16 - int(player.locator(".counter").inner_text().split()[0])

    assert moves_after("Step forward", 5000) == 1
    assert moves_after("Play", 900) == 3
    assert moves_after("Pause", 5000) == 3
    assert moves_after("Step back", 5000) == 2
    assert moves_after("Replay", 100) == 0
    assert moves_after("Replay", 20_000) == len(visitor.step["content"]["routes"][0]["actions"])


def test_the_whole_study_works_by_keyboard(visitor):
    page = visitor.page

    def tab_to(selector, key):
        for _ in range(60):
            if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
                return page.keyboard.press(key)
            page.keyboard.press("Tab")
        pytest.fail(f"Tab never reached {selector}")

    while visitor.kind != "end":
        match visitor.kind:
            case "consent" | "preference":
                tab_to("input", "Space")
            case "practice" | "demonstration":
                visitor.fill_in()
            case "explanation":
                for _ in visitor.step["explanation"]["pages"][1:]:
                    tab_to(".pager .pager button:last-child", "Enter")
            case "free_response":
                tab_to("textarea", "A")
            case "questionnaire":
                for at, _ in enumerate(visitor.step["content"]["items"]):
                    tab_to(f"[name=item-{at}]", "ArrowRight")
            case "feature_selection":
                for control in ("[name=gem]", "[name=gem-sign]", "[name=gem-size]"):
                    tab_to(control, "Space")
        visitor.submit(lambda: tab_to("[type=submit]", "Enter"))
    expect(page.get_by_role("heading", name="Thank you")).to_be_focused()
