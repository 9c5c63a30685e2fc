class UserError(Exception):
    """Something that the person at the command line can fix. It is printed without a traceback."""
