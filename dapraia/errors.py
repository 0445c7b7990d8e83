"""Every error that dapraia raises on purpose. The message is one line, ready to be shown to a person."""


class DapraiaError(Exception):
    """The job could not be done."""

    exit_status = 1


class InputError(DapraiaError):
    """Bad usage or a bad file."""

    exit_status = 2


class ModelError(DapraiaError):
    """The language model could not be reached, or gave no usable answer."""


class ForecastError(DapraiaError):
    """No forecast could be had."""


class NotificationError(DapraiaError):
    """A message was not delivered."""
