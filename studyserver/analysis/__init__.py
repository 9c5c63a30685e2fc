"""Statistics, plots and the report.

The statistics take a `Sample` and need no database. The web server imports this package, so SciPy and matplotlib are
imported where they are used.
"""
