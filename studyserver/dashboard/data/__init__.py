"""The Export page, its downloads, and the data API."""
