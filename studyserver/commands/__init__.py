"""What the `rewardlab` commands do. Django is set up before any of these is imported."""
