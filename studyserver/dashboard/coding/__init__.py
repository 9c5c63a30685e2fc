"""The pages for coding free responses. None shows a condition, a weight or a participant."""
