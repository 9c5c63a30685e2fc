"""What every CSV file that people open in a spreadsheet needs."""

CSV = "text/csv; charset=utf-8"


def as_text(text: str) -> str:
    """A leading apostrophe stops a spreadsheet from running a cell as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
