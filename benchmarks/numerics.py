"""The planner and the query search."""

import contextlib
import io
from functools import partial
from unittest import mock

import mdptoolbox.mdp
import numpy as np
from scipy.sparse import csr_matrix

from assessments.queries import Belief, best_query
from benchmarks.report import report, timed
from domains.planning.induction import backward_induction

STEPS = 50


def induction(scratch):
    """Both solvers get the same grid with five moves and random rewards, and find a value and a full policy."""
    for width, height in ((40, 25), (400, 250), (1000, 1000)):
        states = np.arange(width * height, dtype=np.int32)
        padded = np.pad(states.reshape(height, width), 1, mode="edge")
        shifts = ((1, 1), (0, 1), (2, 1), (1, 0), (1, 2))
        successor = np.stack([padded[y : y + height, x : x + width].ravel() for y, x in shifts], axis=1)
        reward = np.random.default_rng(width).normal(size=len(states))[successor]
        ours = partial(backward_induction, successor, reward, np.tile([0, len(states)], (STEPS, 1)))
        transitions = [csr_matrix((np.ones(len(states)), (states, after))) for after in successor.T]
        for matrix in transitions:
            matrix.resize(len(states), len(states))
        # Its input check needs memory for a dense matrix. Its set-up is left out of the time too.
        with mock.patch("mdptoolbox.util.check"), contextlib.redirect_stdout(io.StringIO()):
            peer = mdptoolbox.mdp.FiniteHorizon(transitions, reward, 1, STEPS)
        theirs = timed(peer.run)
        assert np.allclose(ours()[0], peer.V[:, 0])
        seconds = timed(ours)
        report(
            f"Backward induction, {len(states):,} states",
            f"{1000 * seconds:.1f} ms; pymdptoolbox {1000 * theirs:.1f} ms; {theirs / seconds:.1f}×",
            "5×",
            theirs >= 5 * seconds,
        )


def query(scratch):
    rng = np.random.default_rng(0)
    samples = Belief(8, rng).sample()
    for trajectories in (100, 200, 1000):
        seconds = timed(partial(best_query, rng.normal(size=(trajectories, 8)), samples), repeats=9)
        target = ("under 20 ms", seconds < 0.02) if trajectories == 100 else ()
        report(f"One query over {trajectories:,} trajectories", f"{1000 * seconds:.1f} ms", *target)
