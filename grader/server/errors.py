"""The error with which the service refuses a request."""


class ServiceError(Exception):
    """The message is for the user who made the request. `status` is an HTTP status code."""

    def __init__(
        self, message: str, status: int = 400, retry_after_seconds: int | None = None
    ) -> None:
        super().__init__(message)
        self.status = status
        self.retry_after_seconds = retry_after_seconds
