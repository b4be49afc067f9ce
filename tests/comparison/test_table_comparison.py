"""`same` compares frames, series and sparse matrices, and examples show them as expressions."""

import decimal
import json
import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from grader.comparison.equality import same
from grader.comparison.expressions import format_expression
from grader.comparison.model import Comparison
from grader.feedback.case_pool import format_case
from grader.runner.value_formatting import format_results, format_value
from grader.sandbox.protocol.api import decode_value, encode_value, to_plain_data
from tests.sandbox.library_samples import INDEXES, MATRICES, SAMPLES, TABLES

PRICES = pd.DataFrame({"item": ["a", None], "price": [1.0, 0.3]})


@pytest.mark.parametrize(
    ("actual", "expected", "is_same"),
    [
        (PRICES.assign(price=[1, 0.1 + 0.2]).convert_dtypes(), PRICES, True),
        (PRICES.astype({"item": "category"}).set_axis([0, 1]), PRICES, True),
        (PRICES.assign(price=[1, 0.31]), PRICES, False),
        (PRICES.assign(price=[1, None]), PRICES, False),
        (PRICES.fillna("nan"), PRICES, False),
        (PRICES[["price", "item"]], PRICES, False),
        (PRICES.set_axis([1, 2]), PRICES, False),
        (PRICES.head(1), PRICES, False),
        (PRICES["price"].rename("other"), PRICES["price"], True),
        (PRICES[["price"]], PRICES["price"], False),
        (PRICES["price"], [1.0, 0.3], False),
        (1.0, PRICES["price"].head(1), False),
        ({"table": [PRICES.copy()]}, {"table": (PRICES,)}, True),
        (PRICES.columns, ["item", "price"], True),
        (pd.NA, 0, False),
        (
            sparse.coo_array(([1, 1, 0], ([0, 0, 1], [0, 0, 0]))),
            sparse.csc_matrix([[2], [0]]),
            True,
        ),
        (sparse.csr_array([[2], [1]]), sparse.csr_array([[2], [0]]), False),
        (sparse.csr_array((1, 2)), sparse.csr_array((2, 1)), False),
    ],
)
def test_same_compares_labels_and_cells(actual, expected, is_same):
    assert same(actual, expected) is is_same


def test_every_sample_is_the_same_as_itself_and_can_be_formatted():
    for value in SAMPLES:
        assert same(value, value), value
        assert "\n" not in format_value(value)


def test_an_expression_rebuilds_its_value():
    namespace = {"pd": pd, "sparse": sparse, "Decimal": decimal.Decimal}
    for value in [*TABLES, *INDEXES, *MATRICES]:
        if getattr(getattr(value, "index", value), "freqstr", "") == "C":
            continue  # The name of a custom frequency omits its holidays.
        text = format_expression({"key": (value,)})
        (result,) = eval(text, namespace)["key"]
        assert same(result, value), text
        assert str(getattr(result, "dtypes", "")) == str(getattr(value, "dtypes", "")), text


def test_practice_data_keeps_a_table_and_its_text():
    case = pickle.loads(pickle.dumps((PRICES, MATRICES[0])))
    stored = decode_value(json.loads(json.dumps(encode_value(to_plain_data(case)))))
    assert format_case(stored) == (
        "pd.DataFrame({'item': ['a', None], 'price': [1.0, 0.3]}), "
        "sparse.csr_matrix([[0.0, 2.0, 0.0], [3.0, 0.0, 4.0]], dtype='float32')"
    )


def test_a_long_table_is_shown_by_its_first_difference():
    rules, expected = Comparison("module", "function"), pd.DataFrame({"{n}": np.arange(99)})
    assert format_results(expected.replace(70, -1), expected, rules) == (
        "a DataFrame with -1 at row 70, column '{n}'",
        "a DataFrame with 70 at row 70, column '{n}'",
    )
    assert format_results(expected[1:2], expected[:1], rules) == (
        "pd.DataFrame({'{n}': [1]}, index=[1])",
        "pd.DataFrame({'{n}': [0]})",
    )
