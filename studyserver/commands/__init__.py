"""What the `rewardlab` commands do. Django is set up before any module but `domains` is imported."""
