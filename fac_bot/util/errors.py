"""The failure that users are told about in a line, with no traceback."""


class BotError(Exception):
    """Its message gives the cause and, where there is one, the cure."""
