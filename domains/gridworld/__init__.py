"""A robot crosses a map to a flag, over kinds of ground and past things to pick up."""
