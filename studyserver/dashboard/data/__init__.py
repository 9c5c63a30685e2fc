"""Downloads, and tokens for the data API."""
