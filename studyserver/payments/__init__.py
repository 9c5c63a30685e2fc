"""Bonuses: what is owed, the lists that are pasted into a platform, and what was paid."""
