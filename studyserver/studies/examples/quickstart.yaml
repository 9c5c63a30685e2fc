# One task in the grid world, comparing the six techniques and a control.
# To make your own study, copy this file and change the id, the texts and the weights.
id: quickstart
title: How does the robot choose its way?
seed: 1

consent: |
  This study is about how well people can work out what a robot is trying to do.

  ## What you will do

  You will steer a robot across a small map, learn about it, and answer some questions.
  It takes about 15 minutes, and you need no special knowledge.

  ## What we record

  We record your answers, your moves and how long each page takes. We also note the size of your window,
  and when you replay a clip, paste text or leave the tab. We do not ask for your name.
  Please don't type anything that could identify you.

  ## Your choice

  Taking part is voluntary. You can stop at any time with the **Stop** button, and have your data deleted.

debrief: |
  We are comparing ways of explaining what a robot wants. Different people were shown different
  explanations, and some were shown none, so don't worry if the questions felt hard.

questionnaires: [confidence, nasa-tlx]

conditions:
  - direct
  - subset
  - abstraction
  - trajectories
  - summary
  - factored
  - none

tasks:
  - id: park
    domain: gridworld
    weights:
      mushroom: 9
      apple: 4
      sand: -2
      coin: -3
      gem: -5
