"""Getting a study, and a participant, started."""

from itertools import count

from playwright.sync_api import sync_playwright

from benchmarks.otree import running_otree
from benchmarks.report import report, timed
from tests.browser.driving import launch
from tests.harness import Lab


def prepare(scratch):
    """The whole command, from an empty data folder and with nothing compiled."""
    folders = (scratch / str(number) for number in count())

    def from_nothing():
        folder = next(folders)
        Lab(folder, NUMBA_CACHE_DIR=str(folder / "numba")).run("prepare", "quickstart")

    seconds, lab = timed(from_nothing), Lab(scratch / "0")
    report("Prepare quickstart from nothing", f"{seconds:.1f} s", "under 15 s", seconds < 15)
    report("Prepare it again", f"{timed(lambda: lab.run('prepare', 'quickstart')):.1f} s")
    seconds = timed(lambda: lab.run("pilot", "quickstart", "--participants", 200), repeats=1)
    report("Pilot with 200 oracles", f"{seconds:.1f} s")


def first_page(scratch):
    """Everything that Chromium receives until the page is idle, headers included."""
    with Lab(scratch).serving() as server, running_otree(scratch) as otree, sync_playwright() as playwright:
        browser, sizes = launch(playwright), []
        for url in (f"{server.url}/s/quickstart/", otree.start_links(1)[0]):
            page = browser.new_page()
            page.goto(url, wait_until="networkidle")
            sizes.append(page.evaluate("performance.getEntries().reduce((sum, e) => sum + (e.transferSize ?? 0), 0)"))
    ours, theirs = (size / 1000 for size in sizes)
    report("First page", f"{ours:.0f} kB; oTree {theirs:.0f} kB; {theirs / ours:.1f}×", "under 60 kB", ours < 60)
