"""A robot crosses a park to a flag, over kinds of ground and past things to pick up."""
