"""`reward-explanations`: preparing it, playing it over a slow line, and many people flying at once."""

import asyncio
import os
import random
import time
from functools import partial
from itertools import islice
from statistics import median

import aiohttp
import gymnasium
from playwright.sync_api import expect, sync_playwright

from benchmarks.report import report, timed
from benchmarks.serving import quickstart_journey
from domains import get_domain
from domains.trajectory import play
from tests.browser.driving import Visitor, agent_after_replay, launch
from tests.harness import Lab, call, enter, skip_to

STUDY = "reward-explanations"
FRAME_MS = 1000 / 60
FLYERS, SECONDS, TICK, HIDDEN = 20, 20, 0.2, 0.4
TICKS = round(SECONDS / TICK)
# From each key's time stamp until the page has changed. The next frame paints that change.
STOPWATCH = """() => {
  const pressed = [];
  window.delays = [];
  addEventListener("keydown", (event) => pressed.push(event.timeStamp), true);
  const counter = document.querySelector(".moves-left");
  const movesAtFirst = parseInt(counter.textContent);
  new MutationObserver(() => {
    while (delays.length < movesAtFirst - parseInt(counter.textContent)) {
      delays.push(performance.now() - pressed[delays.length]);
    }
  }).observe(counter, { childList: true });
}"""


def full_study(scratch):
    lab = Lab(scratch, NUMBA_CACHE_DIR=str(scratch / "numba"))
    prepare = partial(lab.run, "prepare", STUDY)
    first, again = timed(prepare, repeats=1), timed(prepare)
    report(f"Prepare {STUDY} from nothing", f"{first:.0f} s", "under 300 s", first < 300)
    report("Prepare it again", f"{again:.1f} s", "under 2 s", again < 2)
    slow_line(lab)
    crowd(lab)


def is_played_by(agent):
    return lambda step: step["kind"] == "demonstration" and step["world"]["agent"] == agent


def slow_line(lab):
    with lab.serving(study=STUDY) as server, sync_playwright() as playwright:
        browser = launch(playwright)

        def pauses_in(agent, latency, how):
            """The pauses of each of the task's maps."""
            visitor, pauses = Visitor(browser.new_page(), server, STUDY).skip_to(is_played_by(agent)), []
            line = visitor.page.context.new_cdp_session(visitor.page)
            line.send("Network.enable")
            speeds = {"downloadThroughput": -1, "uploadThroughput": -1}
            line.send("Network.emulateNetworkConditions", {"offline": False, "latency": latency, **speeds})
            while (step := visitor.step)["kind"] == "demonstration":
                how(visitor, actions := lab.truth_of(step)[1]["best_actions"])
                assert visitor.agent_on_screen() == agent_after_replay(lab, step, actions)
                with visitor.page.expect_request("**/api/answers/") as sent:
                    visitor.submit()
                pauses += sent.value.post_data_json["answer"]["pauses"]
            return pauses

        def type_briskly(delays, visitor, actions):
            visitor.page.evaluate(STOPWATCH)
            start = time.perf_counter() + 1
            for index, action in enumerate(actions):
                time.sleep(max(start + index / 10 - time.perf_counter(), 0))
                visitor.steer([action])
            expect(visitor.page.locator(".status")).to_contain_text("complete")
            delays += visitor.page.evaluate("delays")

        for agent in ("robot", "plane"):
            pauses_in(agent, 300, partial(type_briskly, delays := []))
            figures = f"{len(delays)} keys, median {median(delays):.1f} ms, slowest {max(delays):.1f} ms"
            report(f"Steering the {agent} with 300 ms added", figures, "within a frame", max(delays) < FRAME_MS)
        pauses = pauses_in("lander", 200, Visitor.fly)
        report("Three flights with 200 ms added", f"{len(pauses)} pauses", "none", not pauses)


def own_routes(lab, step, number):
    """Each move of one flight after another, by Gymnasium's autopilot with slips, so that no two share their work."""
    from gymnasium.envs.box2d.lunar_lander import heuristic

    (name, scenario), rng, env = lab.truth_of(step), random.Random(number), gymnasium.make("LunarLander-v3")

    def choose(index, state):
        return rng.randrange(4) if index < 4 else heuristic(env, state.observation)

    while True:
        actions = play(get_domain(name), scenario["seed"], choose)[0].actions
        yield from (actions[:moves] for moves in range(len(actions)))


def crowd(lab):
    """The server and all its processes get one core, and the driver the others."""
    lab.run("prepare", "quickstart")
    first, *others = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, [first])
    with lab.serving(study=STUDY) as server:
        os.sched_setaffinity(0, others)
        tokens = [enter(server, STUDY) for _ in range(FLYERS)]
        steps = [skip_to(server, token, is_played_by("lander")) for token in tokens]
        flyers = [
            (token, step["index"], list(islice(own_routes(lab, step, number), 3 * number, 3 * number + TICKS)))
            for number, (token, step) in enumerate(zip(tokens, steps, strict=True))
        ]
        alone, _ = asyncio.run(drive(server.url, []))
        # Each flyer joins in mid-flight, where a real one would already have asked about the moves so far.
        for token, step, routes in flyers:
            call(server, "/api/ahead/", token, {"step": step, "actions": routes[0]})
        answers, refills = asyncio.run(drive(server.url, flyers))
    os.sched_setaffinity(0, [first, *others])
    figures = f"{len(refills) / SECONDS:.0f} refills/s; {spread(refills)}"
    report(f"{FLYERS} flying on one core", figures, "no pause", max(refills) < HIDDEN)
    report("Answers meanwhile", f"{spread(answers)}; with no one flying, {spread(alone)}")


def spread(seconds):
    ranked = sorted(1000 * each for each in seconds)
    return f"median {median(ranked):.1f} ms, p99 {ranked[len(ranked) * 99 // 100]:.0f} ms, slowest {ranked[-1]:.0f} ms"


async def drive(url, flyers):
    """The delays of one person's answers, twenty a second, and of the flyers' requests to look ahead."""
    answers, refills, end = [], [], time.perf_counter() + SECONDS

    async def answer(session):
        while time.perf_counter() < end:
            await anext(steps := quickstart_journey(url, session))
            finished = False
            while not finished:
                await asyncio.sleep(0.05)
                sent = time.perf_counter()
                finished = await anext(steps, True)
                answers.append(time.perf_counter() - sent)

    async def refill(session, token, body):
        sent = time.perf_counter()
        async with session.post(f"{url}/api/ahead/", json=body, headers={"Authorization": f"Bearer {token}"}) as reply:
            await reply.read()
        refills.append(time.perf_counter() - sent)

    async def fly(session, requests, number, token, step, routes):
        """Like a browser, it asks at every tick, whether or not the last reply has come."""
        start = time.perf_counter() + TICK * number / len(flyers)
        for tick, actions in enumerate(routes):
            await asyncio.sleep(start + tick * TICK - time.perf_counter())
            requests.create_task(refill(session, token, {"step": step, "actions": actions}))

    async with (
        aiohttp.ClientSession(raise_for_status=True, auto_decompress=False) as session,
        asyncio.TaskGroup() as tasks,
    ):
        tasks.create_task(answer(session))
        for number, flyer in enumerate(flyers):
            tasks.create_task(fly(session, tasks, number, *flyer))
    return answers, refills
