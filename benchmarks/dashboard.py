"""Every page of the dashboard, with 10,000 participants and two coders."""

from functools import partial

from benchmarks.exporting import Crowd, run_sql, signed_in
from benchmarks.report import report, timed
from tests.harness import call, enter, skip_to, wait_for

PEOPLE = 10_000
LIMIT_MS = 300
# The researcher has coded nine texts in ten, and a second coder half of all, a third of them differently.
CODERS = """
INSERT INTO auth_user (id, username, password, is_superuser, is_staff, is_active, first_name, last_name, email,
    date_joined) VALUES (8, 'demo', '', 1, 1, 1, '', '', '', date()), (9, 'second', '', 0, 0, 1, '', '', '', date());
UPDATE scoring_coding SET coder_id = 8;
INSERT INTO scoring_coding (answer_id, coder_id, adjudicated, code, saw_suggestion, saved_at)
SELECT answer_id, 9, 0, iif(id % 3, code, '{"stances": {}, "more_important": []}'), 0, saved_at
FROM scoring_coding WHERE id % 2;
DELETE FROM scoring_coding WHERE coder_id = 8 AND id % 20 IN (0, 3)
"""
PAGES = (
    *("../../", "../../new/", "", "design/", "design/?part=tasks", "design/?part=yaml", "versions/", "versions/file/"),
    *("preview/", "preview/steps/", "preview/pack/", "recruitment/", "participants/", "participants/?page=50"),
    *("participants/{code}/", "participants/{code}/replays/17/", "payments/", "coding/", "coding/next/"),
    *("coding/next/?pile=second", "coding/next/?pile=disputed", "coding/agreement/", "scores/", "analysis/", "export/"),
    *("export/codebook/", "export/tokens/", "team/", "log/"),
)
FILES = ("analysis/plots/techniques-park.png", "analysis/plots/scores.svg", "analysis/report.html")


def pages(scratch):
    crowd = Crowd(scratch)
    crowd.grow_to(PEOPLE)
    lab = crowd.lab
    run_sql(lab.data / "rewardlab.sqlite3", CODERS)
    ((code,),) = lab.query("SELECT max(code) FROM participants_participant WHERE responder = 'human'")
    with lab.serving() as server:
        fetch = signed_in(server)

        def is_caught_up():
            return lab.query("SELECT state FROM jobs_job WHERE key LIKE 'suggest-%'") == [("done",)]

        def after_a_change(path):
            """Someone finishes and a code is saved, so that nothing remembered can be used."""
            skip_to(server, enter(server), lambda step: False)
            lab.query("UPDATE scoring_coding SET saved_at = strftime('%Y-%m-%d %H:%M:%f') WHERE id = 1")
            return 1000 * timed(partial(fetch, path), repeats=1)

        def arrive():
            skip_to(server, token := enter(server), lambda step: step["kind"] != "consent")
            call(server, "/api/leave/", token, {"reason": "delete"})

        fetch("coding/next/")
        seconds = timed(partial(wait_for, is_caught_up), repeats=1)
        report(f"Suggesting codes for {PEOPLE:,} and scoring them, in the background", f"{seconds:.1f} s")
        for page in PAGES:
            path = page.format(code=code)
            first, (_, median, _) = after_a_change(path), sorted(after_a_change(path) for _ in range(3))
            figures = f"{median:.0f} ms; {first:.0f} ms the first time since the server started"
            report(f"/admin/study/quickstart/{page}", figures, f"{LIMIT_MS} ms", median <= LIMIT_MS)
        for path in FILES:
            report(path, f"{sorted(after_a_change(path) for _ in range(3))[1]:.0f} ms")
        report(f"Arriving, consenting and deleting among {PEOPLE:,}", f"{1000 * timed(arrive):.0f} ms")
