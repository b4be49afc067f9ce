"""A solution may select a column of a test's pandas grouping by attribute, and nothing more."""

import pytest

from grader.sandbox.protocol.messages import Operation
from grader.sandbox.supervisor.access_policy import perform_guest_operation

pd = pytest.importorskip("pandas")


@pytest.fixture
def frame():
    index = pd.date_range("2020-01-01", periods=3)
    return pd.DataFrame({"shop": [1, 1, 2], "sales": [3, 4, 5]}, index)


@pytest.mark.parametrize(
    ("method", "argument"), [("groupby", "shop"), ("resample", "2D"), ("rolling", 2)]
)
def test_column_attribute_equals_the_item(frame, method, argument):
    groups = getattr(frame, method)(argument)
    column = perform_guest_operation(Operation.GET_ATTRIBUTE, (groups, "sales"))
    assert column.sum().equals(groups["sales"].sum())


def test_other_pandas_objects_of_a_grouping_stay_inaccessible(frame):
    with pytest.raises(AttributeError, match="out of reach"):
        perform_guest_operation(Operation.GET_ATTRIBUTE, (frame.groupby("shop"), "plot"))
