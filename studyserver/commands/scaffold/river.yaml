id: river
title: What does the agent want?
consent: You will steer an agent and answer questions about it. You can stop at any time.
conditions: [direct, subset, abstraction, trajectories, summary, factored, none]
tasks:
  - domain: river.py
    weights: {bottle: 9, lily: 2, steering: -1, fish: -4}
