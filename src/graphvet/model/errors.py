"""The one error that graphvet raises on purpose."""


class GraphvetError(Exception):
    """The job could not be done. The message names the cause, and is shown to the user as it is."""
