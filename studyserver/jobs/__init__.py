"""Background work. A job row is the truth; Celery and the embedded runner only carry it out."""
