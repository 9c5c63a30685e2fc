"""Steps a second with no think time, on SQLite and loopback. A step is an answer and the page that follows."""

import asyncio
import gzip
import json
import re
import time
from functools import lru_cache, partial

import aiohttp

from benchmarks.otree import running_otree
from benchmarks.report import report
from tests.harness import Lab, some_answer

SECONDS = 15
STEPS = 21


@lru_cache(maxsize=2000)
def reply_to(compressed):
    """Cached, so that the driver leaves the processor to the server."""
    step = json.loads(gzip.decompress(compressed))
    trace = {"active_ms": 20_000, "window_width": 1366, "window_height": 768}
    return json.dumps({"step": step["index"], "answer": some_answer(step), "trace": trace})


async def quickstart_journey(url, session):
    async with session.get(f"{url}/s/quickstart/") as response:
        headers = {"Authorization": "Bearer " + re.search('data-token="(.*?)"', await response.text())[1]}
    async with session.get(f"{url}/api/step/", headers=headers) as response:
        step = await response.read()
    for _ in range(STEPS):
        yield
        async with session.post(f"{url}/api/answers/", data=reply_to(step), headers=headers) as response:
            assert response.status == 201
            step = await response.read()


async def otree_journey(links, session):
    async with session.get(next(links)) as response:
        await response.read()
    for number in range(STEPS):
        yield
        async with session.post(page := response.url, data={f"answer{number}": "1"}) as response:
            await response.read()
            assert response.url != page


async def drive(journey, people):
    """Entering costs time and is not counted as a step. Each journey yields before each of its steps."""
    latencies = []

    async def person():
        async with aiohttp.ClientSession(raise_for_status=True, auto_decompress=False) as session:
            steps = journey(session)
            await anext(steps)
            await everyone_entered.wait()
            clock.setdefault("start", time.perf_counter())
            while (sent := time.perf_counter()) < clock["start"] + SECONDS:
                finished = await anext(steps, True)
                latencies.append(time.perf_counter() - sent)
                if finished:
                    await anext(steps := journey(session))
            await steps.aclose()

    everyone_entered, clock = asyncio.Barrier(people), {}
    await asyncio.gather(*(person() for _ in range(people)))
    return len(latencies) / (time.perf_counter() - clock["start"]), sorted(latencies)[len(latencies) * 99 // 100]


def steps_per_second(scratch):
    with Lab(scratch).serving() as server, running_otree(scratch) as otree:
        links = iter(otree.start_links(800))
        for people in (1, 50, 200):
            ours, our_p99 = asyncio.run(drive(partial(quickstart_journey, server.url), people))
            theirs, their_p99 = asyncio.run(drive(partial(otree_journey, links), people))
            report(
                f"Serving {people} at once",
                f"{ours:.0f} steps/s (p99 {1000 * our_p99:.0f} ms); "
                f"oTree {theirs:.0f} (p99 {1000 * their_p99:.0f} ms); {ours / theirs:.1f}×",
                "10×",
                ours >= 10 * theirs,
            )
