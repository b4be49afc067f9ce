"""The error for an unreadable notebook. Every command imports it, so it has no imports."""


class NotebookError(ValueError):
    """Its message completes a sentence that starts with the notebook's path."""
