"""The API's paths, as Flask URL rules, and the format of a sign-in link."""

import re
from urllib.parse import quote

HEALTH = "/health"
STATUS = "/api/status"
HANDOUT = "/api/handout"
ASSIGNMENT = "/api/assignments/<assignment_name>"
SUBMISSIONS = f"{ASSIGNMENT}/submissions"
FEEDBACK = f"{ASSIGNMENT}/feedback"
REGRADES = f"{ASSIGNMENT}/regrades"
SUBMISSION = "/api/submissions/<submission_id>"

IDEMPOTENCY_HEADER = "Idempotency-Key"
# The name of the only assignment of a course whose course.yaml lists none.
WHOLE_COURSE = "course"
# A browser never sends a URL's fragment, so the token reaches no proxy's log.
SIGN_IN_SEPARATOR = "/login#token="


def build_path(rule: str, **values: str) -> str:
    """Return `rule` with each <name> replaced by the percent-encoded `values[name]`."""
    return re.sub(r"<(\w+)>", lambda match: quote(values[match[1]], safe=""), rule)


def format_sign_in_link(base_url: str, token: str) -> str:
    return f"{base_url.rstrip('/')}{SIGN_IN_SEPARATOR}{token}"
