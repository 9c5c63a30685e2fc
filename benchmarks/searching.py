"""The policy search, judged on Gymnasium's own environment and reward."""

import time
from statistics import fmean

import gymnasium
import numpy as np

from benchmarks.report import report
from domains.adapter import GymState
from domains.lander.world import FRAMES, ClassicLander
from domains.planning.search import Search

# The search draws its scenarios from 2**32, so these are unseen.
TEST_SEEDS = range(100)


def episode_return(domain, policy, seed):
    env = gymnasium.make("LunarLander-v3")
    observation, total = env.reset(seed=seed)[0], 0
    while True:
        action = domain.choose(GymState(seed, (), observation), policy)
        for _ in range(FRAMES):
            observation, reward, terminated, truncated, _ = env.step(action)
            total += reward
            if terminated or truncated:
                return total


def lander(scratch):
    domain = ClassicLander()
    for seed in range(3):
        started = time.process_time()
        search = Search(domain, domain.vector(domain.GYMNASIUM_WEIGHTS), np.random.default_rng(seed))
        policy = search.from_nothing(domain.search_steps)
        seconds = time.process_time() - started
        mean = fmean(episode_return(domain, policy, each) for each in TEST_SEEDS)
        figures = f"mean return {mean:.0f} after {seconds:.0f} core-seconds"
        report(f"Lander search, seed {seed}", figures, "245 within 80", mean >= 245 and seconds <= 80)
