"""A participant and a researcher at a real browser."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from domains import get_domain
from domains.trajectory import replay
from tests.harness import find_chromium, skip_to, some_value
from tests.reference import QUICKSTART_WEIGHTS, Park

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}
KEYS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"]
ON_SCREEN = {
    "direct": "Nothing else counts",
    "subset": "The list is not complete",
    "abstraction": "each kind of thing",
    "trajectories": "Worst route",
    "summary": "at the key moment",
    "factored": "Points from here on",
    "none": "The practice map",
}
AUTOPILOT = """([world, actions]) => {
  const counter = document.querySelector(".moves-left");
  const tap = () => {
    const key = world.actions[actions[world.horizon - parseInt(counter.textContent)] ?? 0].keys[0];
    for (const type of key ? ["keydown", "keyup"] : []) document.dispatchEvent(new KeyboardEvent(type, { key }));
    return key;
  };
  const isOver = () => /over|Send|last/.test(document.querySelector(".status").textContent);
  const watcher = new MutationObserver(() => (isOver() ? watcher.disconnect() : tap()));
  watcher.observe(counter, { childList: true });
  if (!tap()) document.querySelector(".launch .primary").click();
}"""


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(), args=["--disable-quic"])


def set_hidden(page, hidden):
    """Headless Chromium never hides a tab, so this gives the page the signals that a hidden one gets."""
    page.evaluate(
        """(hidden) => {
          Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def agent_after_replay(lab, step, actions):
    """Where the server's replay leaves the agent, as `Visitor.agent_on_screen` gives it."""
    name, scenario = lab.truth_of(step)
    domain = get_domain(name)
    (agent,) = (each for each in domain.sprites(replay(domain, scenario["seed"], actions)[1][-1]) if each.id == "agent")
    return agent.x, agent.y, round(agent.angle % 360, 1)


def inspect(page):
    """A dashboard page meets WCAG by axe-core, and does not scroll sideways on a phone."""
    found = Axe().run(page, options=WCAG | {"iframes": False})
    assert not found.violations_count, found.generate_report()
    size = page.viewport_size
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], page.url
    page.set_viewport_size(size)


def sign_in(page, server):
    page.goto(f"{server.url}/admin/")
    page.get_by_label("Username").fill("demo")
    page.get_by_label("Password").fill(server.password)
    page.get_by_role("button", name="Log in").click()
    expect(page.get_by_role("heading", name="Studies")).to_be_visible()


class Visitor:
    """`step` is the last thing that the API sent to the page."""

    def __init__(self, page, server, study="quickstart", query=""):
        self.page, self.server = page, server
        self._await_step(lambda: page.goto(f"{server.url}/s/{study}/{query}"))

    def _await_step(self, action, is_wanted=lambda: True):
        with self.page.expect_response(
            lambda reply: re.search("/api/(step|answers|leave)", reply.url) and reply.ok and is_wanted()
        ) as reply:
            action()
        self.step = reply.value.json()
        card = "[data-kind=end]" if self.kind == "end" else f"[data-step='{self.step['index']}']"
        expect(self.page.locator(card)).to_be_visible()

    @property
    def token(self):
        return self.page.evaluate("history.state.token")

    @property
    def kind(self):
        return self.step["kind"]

    @property
    def submit_button(self):
        return self.page.locator("button[type=submit]")

    def reload(self):
        # The page that is being left may still be asking for its step.
        navigations = []
        self.page.once("framenavigated", lambda frame: navigations.append(frame))
        self._await_step(self.page.reload, lambda: bool(navigations))

    def submit(self, how=None):
        self._await_step(how or self.submit_button.click)

    def skip_to(self, is_there):
        """Has the steps before it answered from outside the browser."""
        if self.kind == "consent":
            self.fill_in()
            self.submit()
        skip_to(self.server, self.token, is_there)
        self.reload()
        return self

    def jump_to(self, kind):
        return self.skip_to(lambda step: step["kind"] == kind)

    def leave(self, reason):
        self.page.locator("#stop button").click()
        self.submit(self.page.locator(f"dialog [data-reason={reason}]").click)
        return self

    def give(self, values):
        """Fills in a questionnaire. A slider is moved by its keys."""
        for at, (item, value) in enumerate(zip(self.step["content"]["items"], values, strict=True)):
            controls = self.page.locator(f"[name=item-{at}]")
            if value is None:
                continue
            if "options" in item:
                for number in value if item["multiple"] else [value]:
                    controls.nth(number - 1).check()
            elif item["type"] == "slider":
                for key in ("Home", *["ArrowUp"] * round((value - item["min"]) / item["step"])):
                    controls.press(key)
            else:
                controls.fill(str(value))

    def park(self, weights=QUICKSTART_WEIGHTS):
        content = self.step["content"]
        return Park(content.get("scene") or content["routes"][0], weights)

    def steer(self, actions):
        for action in actions:
            self.page.keyboard.press(self.step["world"]["actions"][action]["keys"][0])

    def fly(self, actions):
        """Taps each move's key just before its tick, and waits for the end. After the last, it lets go."""
        self.page.get_by_role("button", name=re.compile("^(Start|Resume)$")).wait_for()
        self.page.evaluate(AUTOPILOT, [self.step["world"], actions])
        expect(self.page.locator(".status")).to_contain_text(re.compile("is over|Send this|last"), timeout=120_000)

    def agent_on_screen(self):
        """Its place in world units, and its angle."""
        style = self.page.locator("[data-id=agent]").get_attribute("style")
        x, y, angle = map(float, re.search(r"translate\((\S+)px, (\S+)px\) rotate\((\S+)deg", style).groups())
        return round(x / 100, 2), round(y / 100, 2), round(angle % 360, 1)

    def drawn_routes(self):
        """The cells along each dotted route on the screen. The line has two points for each move."""
        paths = [path.get_attribute("d") for path in self.page.locator(".route .ahead").all()]
        points = [re.findall(r"[ML](\S+?) ([^ML]+)", path)[1::2] for path in paths]
        return [[(int(float(x) // 100), int(float(y) // 100)) for x, y in route] for route in points]

    def weigh(self, weights):
        for name, weight in weights.items():
            self.page.locator(f"input[name='{name}']").check()
            self.page.locator(f"input[name='{name}-sign'][value='{1 if weight > 0 else -1}']").check()
            self.page.locator(f"input[name='{name}-size'][value='{abs(weight)}']").check()

    def fill_in(self):
        """Gives some valid answer to the current step, without sending it."""
        match self.kind:
            case "consent":
                self.page.get_by_role("checkbox").check()
            case "questionnaire" | "comprehension":
                self.give(
                    [5 if item["type"] == "slider" else some_value(item) for item in self.step["content"]["items"]]
                )
            case "practice" | "demonstration":
                self.steer(self.park().best()[1])
            case "explanation":
                for _ in self.step["explanation"]["pages"][1:]:
                    self.page.get_by_role("button", name="Next").click()
            case "free_response":
                self.page.get_by_role("textbox").fill("It likes mushrooms more than apples, and stays off the sand.")
            case "feature_selection":
                self.weigh({"mushroom": 8, "sand": -3})
            case "preference":
                self.page.get_by_role("radio", name="Route A").check()

    def go_to(self, kind):
        while self.kind != kind:
            self.fill_in()
            self.submit()
        return self
