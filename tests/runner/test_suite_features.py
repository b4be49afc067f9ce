import pytest

from grader.runner.suite_features import SuiteFeatures


def test_a_plain_suite_uses_no_optional_feature():
    assert SuiteFeatures.detect("def test_it(): assert process(time) == 1") == SuiteFeatures(
        uses_getsource=False,
        uses_module_file=False,
        uses_numpy_random=False,
        changes_library_state=False,
        resource_meter="",
    )


@pytest.mark.parametrize(
    ("source", "field", "expected"),
    [
        ("inspect.getsource(f)", "uses_getsource", True),
        ("open(gini.__file__)", "uses_module_file", True),
        ("import numpy as np; np.random.rand()", "uses_numpy_random", True),
        ("time.process_time_ns()", "resource_meter", "process_time"),
        ("    np.sort = None", "changes_library_state", True),
        ("    self.items = []", "changes_library_state", False),
        ("tracemalloc.start()", "resource_meter", "tracemalloc"),
    ],
)
def test_each_feature_is_detected(source, field, expected):
    assert getattr(SuiteFeatures.detect(source), field) == expected
