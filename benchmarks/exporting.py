"""The speed and memory of exports, with many finished participants."""

import os
import sqlite3
import subprocess
import sys
import time
import uuid
from contextlib import closing, contextmanager
from functools import partial
from http.cookiejar import CookieJar
from urllib.parse import urlencode, urljoin, urlsplit
from urllib.request import HTTPCookieProcessor, build_opener

import psycopg

from benchmarks.otree import running_otree
from benchmarks.report import report, timed
from benchmarks.serving import STEPS
from tests.harness import MANAGE, Lab
from tests.paid_study import QUICKSTART

SIZES = (1000, 10_000)
PILOT = 100
# Copies of the pilot's people stand in for real ones, since sending 10,000 through would take minutes.
COPY = """
CREATE TEMP TABLE people AS SELECT * FROM participants_participant WHERE id <= {pilot};
UPDATE people SET id = id + {offset}, responder = 'human',
    code = substr(code, 1, 9) || 'x' || {offset}, token_hash = substr(token_hash, 1, 50) || {offset};
INSERT INTO participants_participant SELECT * FROM people;
CREATE TEMP TABLE answers AS SELECT * FROM participants_answer WHERE participant_id <= {pilot};
UPDATE answers SET id = id + {steps} * {offset}, participant_id = participant_id + {offset};
INSERT INTO participants_answer SELECT * FROM answers;
DROP TABLE people;
DROP TABLE answers;
INSERT INTO scoring_coding (answer_id, adjudicated, code, saw_suggestion, saved_at)
SELECT answer_id + {steps} * {offset}, adjudicated, code, saw_suggestion, saved_at FROM scoring_coding
WHERE id <= {pilot};
"""
# Through a small process, since a child's peak starts from its parent's size.
PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)
MAX_GROWTH_MB = 10


class Crowd:
    """`quickstart` in a lab of its own, with as many finished and coded participants as are asked for."""

    def __init__(self, folder, **env):
        self.lab, self.people = Lab(folder, **env), 0
        self.lab.load(QUICKSTART + "bonus: {maximum: 2}\n")
        self.lab.run("pilot", "quickstart", "--participants", PILOT, "--responder", "random")

    def grow_to(self, people):
        """The new ones are not scored yet."""
        offsets = range(self.people + PILOT, people + 1, PILOT)
        script = "".join(COPY.format(offset=offset, pilot=PILOT, steps=STEPS) for offset in offsets)
        if address := self.lab.env.get("DATABASE_URL"):
            with psycopg.connect(address) as database:
                database.execute(f"{script} ANALYZE")
        else:
            run_sql(self.lab.data / "rewardlab.sqlite3", script)
        self.people = people


def run_sql(path, script):
    with closing(sqlite3.connect(path, timeout=30)) as database:
        database.executescript(f"BEGIN; {script}; COMMIT")


def signed_in(server):
    """Fetches what lies below quickstart's address on the dashboard, with the client that oTree is called with."""
    opener, login = build_opener(HTTPCookieProcessor(cookies := CookieJar())), f"{server.url}/admin/login/?next=/admin/"
    opener.open(login).close()
    form = {"username": "demo", "password": server.password, "csrfmiddlewaretoken": next(iter(cookies)).value}
    opener.open(login, urlencode(form).encode()).close()

    def fetch(path):
        with opener.open(urljoin(f"{server.url}/admin/study/quickstart/", path)) as response:
            return response.read()

    return fetch


def export(scratch):
    _speed(scratch)
    _memory("SQLite", Crowd(scratch / "sqlite"))
    if server := os.environ.get("REWARDLAB_TEST_POSTGRES_URL"):
        with _database_on(server) as address:
            _memory("PostgreSQL", Crowd(scratch / "postgresql", DATABASE_URL=address))
    else:
        report("Export memory on PostgreSQL", "not measured; set REWARDLAB_TEST_POSTGRES_URL")


def _speed(scratch):
    crowd = Crowd(scratch / "speed")
    with crowd.lab.serving() as server, running_otree(scratch) as otree:
        fetch = signed_in(server)
        ours, theirs = partial(fetch, "download/scores.csv"), partial(otree.call, "export_app?app=survey")
        for people in SIZES:
            new = people - crowd.people
            crowd.grow_to(people)
            for _ in range(new // 1000):
                otree.start_links(1000)
            run_sql(otree.database, "UPDATE survey_player SET " + ", ".join(f"answer{n} = id" for n in range(STEPS)))
            report(f"The first scores.csv, which scores {new:,} new participants", f"{timed(ours, repeats=1):.2f} s")
            assert ours().count(b"\n") == theirs().count(b"\n") == people + 1
            mine, other = timed(ours, repeats=15), timed(theirs, repeats=15)
            figures = f"{mine:.3f} s; oTree {other:.3f} s; {other / mine:.1f}×"
            report(f"scores.csv with {people:,} rows", figures, "2×", other >= 2 * mine)
            report(f"data.zip with {people:,}", f"{timed(partial(fetch, 'download/data.zip'), repeats=1):.1f} s")


def _memory(database, crowd):
    runs = {"csv": [], "xlsx": [], "psych-ds": []}
    for people in SIZES:
        crowd.grow_to(people)
        crowd.lab.run("score", "quickstart")
        for form, results in runs.items():
            results.append(_peak_of(crowd.lab, "export", "quickstart", "--out", f"{form}-{people}", "--format", form))
    for form, results in runs.items():
        figures = "; ".join(f"{mb:.0f} MB and {s:.1f} s with {n:,}" for n, (mb, s) in zip(SIZES, results, strict=True))
        growth = results[-1][0] - results[0][0]
        report(f"export --format {form} on {database}", figures, f"within {MAX_GROWTH_MB} MB", growth < MAX_GROWTH_MB)


def _peak_of(lab, *arguments):
    """The most megabytes that the command held, and its seconds."""
    command, start = [sys.executable, "-c", PEAK, sys.executable, MANAGE, *arguments], time.perf_counter()
    peak = int(subprocess.check_output(command, env=lab.env, cwd=lab.folder))
    return peak / (2**20 if sys.platform == "darwin" else 2**10), time.perf_counter() - start


@contextmanager
def _database_on(server):
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {(name := f'benchmark_{uuid.uuid4().hex}')}")
        try:
            yield urlsplit(server)._replace(path=name).geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
