"""The errors of a host's caller. After each of them, the game is as it was."""

from sublang.base.text.messages import Message


class Refused(ValueError):
    """A call that was not carried out. Its `reason` can be translated."""

    def __init__(self, message: Message) -> None:
        super().__init__(str(message))  # Messages are private, so they leave as mere strings.
        self.reason = message


class IllegalChoice(Refused):
    """A choice that was not offered to that crew, or not now. The game has not changed."""


class BadSave(Refused):
    """A saved game that is damaged, or is not of these rules."""


class WrongType(Refused, TypeError):
    pass
