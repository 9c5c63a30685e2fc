import time
from statistics import median

missed = []


def timed(work, repeats=3):
    """The median of the seconds that `work` takes."""
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return median(seconds)


def report(what, figures, target="", met=True):
    verdict = f" [{'meets' if met else 'MISSES'} the target: {target}]" if target else ""
    print(f"{what}: {figures}{verdict}", flush=True)
    if not met:
        missed.append(what)
