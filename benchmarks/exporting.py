"""The dashboard and its CSV, with many finished participants."""

import sqlite3
from contextlib import closing
from functools import partial

from playwright.sync_api import sync_playwright

from benchmarks.otree import running_otree
from benchmarks.report import report, timed
from benchmarks.serving import STEPS
from tests.browser.driving import launch, sign_in
from tests.harness import Lab, call, enter, skip_to
from tests.paid_study import QUICKSTART

PILOT = 100
# Copies of the pilot's people stand in for real ones, since sending 10,000 through would take minutes.
COPY = """
CREATE TEMP TABLE people AS SELECT * FROM participants_participant WHERE id <= {pilot};
UPDATE people SET id = id + {offset}, code = code || {offset}, token_hash = token_hash || {offset}, responder = 'human';
INSERT INTO participants_participant SELECT * FROM people;
CREATE TEMP TABLE answers AS SELECT * FROM participants_answer WHERE participant_id <= {pilot};
UPDATE answers SET id = id + {steps} * {offset}, participant_id = participant_id + {offset};
INSERT INTO participants_answer SELECT * FROM answers;
DROP TABLE people;
DROP TABLE answers;
INSERT INTO scoring_coding (answer_id, adjudicated, code, saved_at)
SELECT answer_id + {steps} * {offset}, adjudicated, code, saved_at FROM scoring_coding WHERE id <= {pilot};
"""


def run_sql(path, script):
    with closing(sqlite3.connect(path, timeout=30)) as database:
        database.executescript(f"BEGIN; {script}; COMMIT")


def export(scratch):
    lab, stored = Lab(scratch), 0
    lab.load(QUICKSTART + "bonus: {maximum: 2}\n")
    lab.run("pilot", "quickstart", "--participants", PILOT, "--responder", "random")
    with lab.serving() as server, running_otree(scratch) as otree, sync_playwright() as playwright:
        page = launch(playwright).new_page()
        sign_in(page, server)

        def fetch(path):
            response = page.request.get(f"{server.url}/admin/study/quickstart/{path}", timeout=0)
            assert response.ok
            return response

        def arrive():
            """They delete their data, so that the rows stay as many as oTree's."""
            skip_to(server, token := enter(server), lambda step: step["kind"] != "consent")
            call(server, "/api/leave/", token, {"reason": "delete"})

        for people in (1000, 10_000):
            offsets = range(stored + PILOT, people + 1, PILOT)
            run_sql(
                lab.data / "rewardlab.sqlite3",
                "".join(COPY.format(offset=n, pilot=PILOT, steps=STEPS) for n in offsets),
            )
            for _ in range(stored, people, 1000):
                otree.start_links(1000)
            run_sql(otree.database, "UPDATE survey_player SET " + ", ".join(f"answer{n} = id" for n in range(STEPS)))
            report(f"Scoring {people - stored:,} new participants", f"{timed(partial(fetch, ''), repeats=1):.2f} s")
            report(f"The study page with {people:,}", f"{timed(partial(fetch, '')):.2f} s")
            for path in ("recruitment/", "participants/", "payments/", "download/data.zip"):
                report(f"{path} with {people:,}", f"{timed(partial(fetch, path)):.2f} s")
            report(f"Arriving, consenting and deleting among {people:,}", f"{1000 * timed(arrive):.0f} ms")
            stored = people
            assert fetch("download/scores.csv").text().count("\n") == people + 1
            ours = timed(partial(fetch, "download/scores.csv"))
            theirs = timed(partial(otree.call, "export_app?app=survey"))
            figures = f"{ours:.2f} s; oTree {theirs:.2f} s; {theirs / ours:.1f}×"
            report(f"scores.csv with {people:,} rows", figures, "2×", theirs >= 2 * ours)
