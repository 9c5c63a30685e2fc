"""Entry, assignment, steps and answers: the participant API."""
