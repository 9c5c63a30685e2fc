"""The researcher's pages in the Django admin."""
