"""What the engine raises. Each holds a message, which `str()` puts into words."""

from .words import Message


class RuleError(Exception):
    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class IllegalMove(RuleError):
    """A well-formed move that the rules forbid."""


class NoSuchPile(IllegalMove):
    pass


class InvalidPosition(RuleError, ValueError):
    """The cards cannot lie like this under these rules."""


class BadOption(RuleError, ValueError):
    """No such game, option or value."""


class UnknownGame(BadOption):
    pass


class BadDealNumber(RuleError, ValueError):
    pass
