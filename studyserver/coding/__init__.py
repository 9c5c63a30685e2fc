"""The work of coding free responses: the queue, suggestions, sheets and agreement."""
