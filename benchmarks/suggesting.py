"""Suggested codes, against a coder's codes of real responses and a model's codes of its own."""

import csv
import os
import re
import time
from dataclasses import replace
from pathlib import Path

from assessments.suggestion import Suggester, Term
from benchmarks.report import report
from tests.assessments.free_responses import f1, model_labelled_scores

PACMAN_CSV = Path(__file__).parents[2] / "shared" / "data" / "pacman_free_text.csv"
PACMAN = (
    Term(
        "power_pill",
        "Eating a power pill",
        "A large pill that turns the ghosts blue for a while.",
        ("power pellet", "big pill", "large dot", "power-up", "energizer"),
    ),
    Term(
        "normal_pill",
        "Eating a normal pill",
        "One of the small pills that fill the maze.",
        ("pill", "pellet", "dot", "regular pill", "small pill"),
    ),
    Term("ghost", "Being caught by a ghost", "Touching a ghost that is not blue costs a life.", ("enemy", "monster")),
    Term(
        "blue_ghost",
        "Eating a blue ghost",
        "A ghost can be eaten while it is blue.",
        ("eating ghosts", "vulnerable ghost", "scared ghost"),
    ),
    Term("cherry", "Eating a cherry", "A bonus that appears now and then.", ("fruit",)),
)


def read_pacman(path):
    """Each text with its (feature, stance) pairs."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [
            (row["text"], {(term.id, stance) for term in PACMAN for stance in row[term.id].split("|") if stance})
            for row in csv.DictReader(file)
        ]


def keyword_rule(terms):
    """The longest name wins. It is sought, unless a word for avoiding or ignoring comes earlier in its clause."""
    names = {name: term.id for term in terms for name in (term.label.split(" a ")[-1], *term.synonyms)}
    pattern = re.compile("|".join(sorted(names, key=len, reverse=True)))

    def read(text):
        return {
            (names[found[0]], stance(clause[: found.start()]))
            for clause in re.split(r"[.,;]|\b(?:and|but|while)\b", text.lower())
            for found in pattern.finditer(clause)
        }

    def stance(before):
        return "avoids" if re.search("avoid|away", before) else "ignores" if re.search("ignor|n't", before) else "seeks"

    return read


def reader(terms):
    suggester = Suggester(terms)
    return lambda text: set(suggester.suggest(text).code.stances.items())


def score(read, rows):
    return f1((read(text), pairs) for text, pairs in rows)


def suggestions(scratch):
    stances, pairs = model_labelled_scores()
    report("Suggestions, model-labelled texts", f"micro-F1 {stances:.3f} for stances, {pairs:.3f} for ordered pairs")
    path = Path(os.environ.get("REWARDLAB_PACMAN_CSV", PACMAN_CSV))
    if not path.exists():
        report("Suggestions, Pac-Man", f"skipped, since there is no {path}. REWARDLAB_PACMAN_CSV names the file.")
        return
    rows, read = read_pacman(path), reader(PACMAN)
    started = time.process_time()
    whole = score(read, rows)
    rate = len(rows) / (time.process_time() - started)
    # The rules were developed on the even rows, counting from 0.
    figures = f"micro-F1 {whole:.3f} (even rows {score(read, rows[::2]):.3f}, held-out {score(read, rows[1::2]):.3f})"
    report("Suggestions, Pac-Man", figures, "0.78", whole >= 0.78)
    labels_alone = reader([replace(term, description="", synonyms=()) for term in PACMAN])
    report("Suggestions, Pac-Man, labels alone", f"micro-F1 {score(labels_alone, rows):.3f}")
    report("A keyword rule, Pac-Man", f"micro-F1 {score(keyword_rule(PACMAN), rows):.3f}")
    report("Suggestions, speed", f"{rate:,.0f} texts a core-second")
