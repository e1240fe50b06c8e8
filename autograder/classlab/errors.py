"""The error that users are meant to read."""


class ClasslabError(Exception):
    """Something the user can put right. The message is one line: the cause, then what to do."""
