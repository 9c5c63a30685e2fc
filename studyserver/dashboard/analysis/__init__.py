"""Tests, plots and the report."""
