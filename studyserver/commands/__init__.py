"""What the `rewardlab` commands do. Django is set up before `serving` or `studies` is imported."""
