"""The tidy tables, their codebook, and the files that hold them."""
