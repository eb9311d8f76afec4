"""Refusals for which the API responds with a status other than 400."""

from rulebook.messages import RuleError, gettext_noop


class ForbiddenError(RuleError):
    """The actor lacks the right."""


class MissingError(RuleError):
    """The round, table or player does not exist, or no longer does."""


class ConflictError(RuleError):
    """The event is not in the state that the request assumed."""


def event_deleted() -> MissingError:
    return MissingError("no_such_event", gettext_noop("This event has been deleted."))
