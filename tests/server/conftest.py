import pytest
from server.support import Classroom, write_class

from grader.server.service import ClassService


@pytest.fixture
def open_classroom(tmp_path):
    """Return a function that opens a Classroom without an engine, so nothing is graded."""
    services = []

    def open_classroom(settings=None, files=None, **options):
        services.append(ClassService(write_class(tmp_path, settings, files, **options)))
        return Classroom(services[-1])

    yield open_classroom
    for service in services:
        service.close()
