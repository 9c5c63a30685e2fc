"""Coding, scores and export."""
