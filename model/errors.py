"""The one error that a user can cause."""


class InputError(ValueError):
    """Bad input. The message is for the user, and names the place and the cause."""
