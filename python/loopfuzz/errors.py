"""The one kind of error that users see."""


class UserError(Exception):
    """The command cannot do its job. The message names the cause; the exit code is 2."""
