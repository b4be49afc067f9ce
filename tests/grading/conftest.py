import pytest
from grading.term_sample import Term


@pytest.fixture
def term(tmp_path):
    return Term(tmp_path)
