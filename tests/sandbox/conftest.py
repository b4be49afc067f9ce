import pytest

from grader.sandbox.confinement.policy import Policy
from grader.sandbox.supervisor.api import create_backend


@pytest.fixture(scope="module")
def backend(tmp_path_factory):
    backend = create_backend(Policy("landlock"), str(tmp_path_factory.mktemp("backend")))
    backend.wait_until_ready()
    yield backend
    backend.close()
