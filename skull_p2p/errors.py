"""The root of the project's errors. Their text is written for the player and says what to do next."""


class SkullError(Exception):
    """Something went wrong that a player can understand. `code` names it in the JSON stream."""

    code = "failed"
    exit_code = 1

    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(message)
        if code is not None:
            self.code = code


class UsageError(SkullError):
    """The command line asks for something that cannot be."""

    code = "usage"
    exit_code = 2
