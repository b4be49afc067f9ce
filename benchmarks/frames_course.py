"""Times one exercise on pandas and scikit-learn, whose suite also runs under plain pytest."""

import random
from collections.abc import Iterator
from pathlib import Path
from textwrap import dedent, indent
from typing import NamedTuple

from benchmarks import plain_course
from benchmarks.grading import compare_with_other_graders
from benchmarks.other_graders import FLOOR_NAME
from benchmarks.timing import Row, Workload
from grader.course.layout import EXERCISES_DIRECTORY

_EXERCISE_NAME = "orders"
_DEFAULT_STUDENT_COUNT = 300
_WRONG_FRACTION = 0.4


class FunctionSpec(NamedTuple):
    """The bodies that students write for one function."""

    correct_bodies: list[str]  # the first is the reference
    wrong_bodies: list[str]


_IMPORTS = [
    "import pandas as pd\nfrom sklearn.linear_model import LinearRegression\n",
    "import numpy as np\nimport pandas as pd\nfrom sklearn.linear_model import LinearRegression\n"
    "from sklearn.metrics import r2_score\n",
]
_FUNCTIONS = {
    "clean_orders(orders)": FunctionSpec(
        [
            """
            kept = orders.dropna(subset="price").drop_duplicates("order_id")
            return kept.assign(region=kept["region"].str.strip().str.lower()).reset_index(drop=True)
            """,
            """
            result = orders[orders["price"].notna()].copy()
            result = result[~result["order_id"].duplicated()]
            result["region"] = [region.strip().lower() for region in result["region"]]
            result.index = range(len(result))
            return result
            """,
            """
            result = orders.copy()
            result.dropna(subset=["price"], inplace=True)
            result.drop_duplicates(subset=["order_id"], inplace=True, ignore_index=True)
            result["region"] = result["region"].apply(lambda text: text.lower().strip())
            return result
            """,
        ],
        [
            """
            kept = orders.dropna(subset="price").drop_duplicates("order_id")
            return kept.assign(region=kept["region"].str.lower()).reset_index(drop=True)
            """,
            """
            kept = orders.dropna(subset="price").drop_duplicates("order_id")
            return kept.assign(region=kept["region"].str.strip().str.lower())
            """,
            """
            orders.dropna(subset="price", inplace=True)
            orders.drop_duplicates("order_id", inplace=True, ignore_index=True)
            orders["region"] = orders["region"].str.strip().str.lower()
            return orders
            """,
        ],
    ),
    "sum_revenue(orders)": FunctionSpec(
        [
            """
            revenue = (orders["price"] * orders["quantity"]).rename("revenue")
            return revenue.groupby(orders["region"]).sum().sort_values(ascending=False)
            """,
            """
            table = orders.assign(revenue=orders.price * orders.quantity)
            totals = table.groupby("region").agg({"revenue": "sum"})
            return totals.sort_values("revenue", ascending=False)["revenue"]
            """,
        ],
        [
            """
            revenue = (orders["price"] * orders["quantity"]).rename("revenue")
            return revenue.groupby(orders["region"]).mean().sort_values(ascending=False)
            """,
            'return orders.groupby("region")["revenue"].sum().sort_values(ascending=False)',
        ],
    ),
    "add_segments(orders, customers)": FunctionSpec(
        [
            """
            merged = orders.merge(customers, on="customer_id", how="left")
            return merged.fillna({"segment": "unknown"})
            """,
            """
            segments = customers.set_index("customer_id")["segment"]
            return orders.assign(segment=orders["customer_id"].map(segments).fillna("unknown"))
            """,
            """
            merged = pd.merge(orders, customers, how="left")
            merged.loc[merged["segment"].isna(), "segment"] = "unknown"
            return merged
            """,
        ],
        [
            'return orders.merge(customers, on="customer_id")',
            'return orders.merge(customers, on="customer_id", how="left")',
        ],
    ),
    "fit_model(orders)": FunctionSpec(
        [
            'return LinearRegression().fit(orders[["price", "quantity"]], orders["shipping"])',
            """
            model = LinearRegression()
            model.fit(orders.loc[:, ["price", "quantity"]], orders.shipping.to_numpy())
            return model
            """,
        ],
        [
            """
            model = LinearRegression(fit_intercept=False)
            return model.fit(orders[["price", "quantity"]], orders["shipping"])
            """,
        ],
    ),
    "score_model(training, unseen)": FunctionSpec(
        [
            'return fit_model(training).score(unseen[["price", "quantity"]], unseen["shipping"])',
            """
            actual = unseen["shipping"]
            errors = actual - fit_model(training).predict(unseen[["price", "quantity"]])
            return 1 - (errors**2).sum() / ((actual - actual.mean()) ** 2).sum()
            """,
        ],
        ['return fit_model(unseen).score(unseen[["price", "quantity"]], unseen["shipping"])'],
    ),
}
_SUITE_TEMPLATE = """\
import numpy as np
import pandas as pd
import pytest
from orders import add_segments, clean_orders, fit_model, score_model, sum_revenue
from pandas.testing import assert_frame_equal, assert_series_equal


def create_orders(row_count):
    rng = np.random.default_rng(row_count)
    price, quantity = rng.uniform(1, 100, row_count).round(2), rng.integers(1, 10, row_count)
    return pd.DataFrame(
        {
            "order_id": np.arange(row_count),
            "customer_id": rng.integers(0, 60, row_count),
            "region": rng.choice(["north", "south", "east", "west"], row_count),
            "price": price,
            "quantity": quantity,
            "shipping": 4 + 0.1 * price + 1.5 * quantity + rng.normal(0, 0.2, row_count),
        }
    )


@pytest.fixture
def orders():
    return create_orders(1000)


@pytest.fixture
def raw_orders():
    return pd.DataFrame(
        {
            "order_id": [1, 2, 2, 3, 4],
            "region": ["North", " south", " south", "east", "NORTH "],
            "price": [10.0, 2.5, 2.5, None, 4.0],
            "quantity": [1, 8, 8, 3, 2],
        }
    )


@pytest.fixture
def customers():
    return pd.DataFrame({"customer_id": range(50), "segment": ["retail", "trade"] * 25})


def test_cleaning_drops_missing_prices_and_duplicates(raw_orders):
    assert clean_orders(raw_orders)["order_id"].tolist() == [1, 2, 4]


def test_cleaning_normalizes_regions(raw_orders):
    assert clean_orders(raw_orders)["region"].tolist() == ["north", "south", "north"]


def test_cleaning_leaves_its_argument_unchanged(raw_orders):
    original = raw_orders.copy()
    clean_orders(raw_orders)
    assert_frame_equal(raw_orders, original)


def test_cleaning_renumbers_a_large_frame():
    expected = create_orders(500)
    assert_frame_equal(clean_orders(expected.loc[expected.index.repeat(2)]), expected)


def test_revenue_of_a_small_frame():
    orders = pd.DataFrame({"region": [*"aba"], "price": [1.0, 5.0, 2.0], "quantity": [2, 3, 4]})
    expected = pd.Series([15.0, 10.0], pd.Index([*"ba"], name="region"), name="revenue")
    assert_series_equal(sum_revenue(orders), expected)


def test_revenue_adds_up(orders):
    assert sum_revenue(orders).sum() == pytest.approx(orders["price"] @ orders["quantity"])


def test_revenue_is_sorted(orders):
    assert sum_revenue(orders).is_monotonic_decreasing


def test_merge_keeps_every_order(orders, customers):
    assert_frame_equal(add_segments(orders, customers).drop(columns="segment"), orders)


def test_unknown_customers_are_labelled(customers):
    merged = add_segments(pd.DataFrame({"customer_id": [1, 99, 2]}), customers)
    assert merged["segment"].tolist() == ["trade", "unknown", "retail"]


{model_test}

def test_score_is_high_on_similar_orders(orders):
    assert score_model(orders, create_orders(200)) > 0.99


def test_score_is_low_on_other_orders():
    unseen = create_orders(100)
    assert score_model(create_orders(300), unseen.assign(shipping=-unseen["shipping"])) < 0
"""
_MODEL_TEST = """\
def test_model_recovers_the_coefficients(orders):
    model = fit_model(orders)
    assert [*model.coef_, model.intercept_] == pytest.approx([0.1, 1.5, 4], abs=0.05)
"""
_SCORE_TEST = """\
def test_score_on_the_training_orders(orders):
    assert score_model(orders, orders) > 0.99
"""
_SUITE = _SUITE_TEMPLATE.replace("{model_test}", _MODEL_TEST)
_DATA_ONLY_SUITE = _SUITE_TEMPLATE.replace("{model_test}", _SCORE_TEST)


def _format_module(imports: str, bodies: dict[str, str]) -> str:
    return imports + "".join(
        f"\n\ndef {signature}:\n{indent(dedent(body).strip(), '    ')}\n"
        for signature, body in bodies.items()
    )


def write_course(root: Path, suite: str = _SUITE) -> Path:
    """Write the course, and return `root`."""
    bodies = {signature: spec.correct_bodies[0] for signature, spec in _FUNCTIONS.items()}
    plain_course.write_exercise(root, _EXERCISE_NAME, _format_module(_IMPORTS[0], bodies), suite)
    stub = _format_module(_IMPORTS[0], dict.fromkeys(_FUNCTIONS, "raise NotImplementedError"))
    plain_course.write_file(root / EXERCISES_DIRECTORY / f"{_EXERCISE_NAME}.py", stub)
    plain_course.write_file(root / "course.yaml", "libraries: [pandas, sklearn]\n")
    return root


def write_submissions(directory: Path, student_count: int) -> Path:
    """Write solutions in mixed styles. A wrong one has one wrong function. Return `directory`."""
    rng = random.Random(0)
    for index, student_id in enumerate(plain_course.list_student_ids(student_count)):
        bodies = {name: rng.choice(spec.correct_bodies) for name, spec in _FUNCTIONS.items()}
        if int((index + 1) * _WRONG_FRACTION) > int(index * _WRONG_FRACTION):
            signature = rng.choice([*_FUNCTIONS])
            bodies[signature] = rng.choice(_FUNCTIONS[signature].wrong_bodies)
        source = _format_module(rng.choice(_IMPORTS), bodies)
        plain_course.write_solution(directory, student_id, _EXERCISE_NAME, source)
    return directory


def measure_frames_course(
    directory: Path, workload: Workload, inspects_model: bool = True
) -> Iterator[Row]:
    """A test that inspects the model gets a proxy, so every student needs a confirmation run."""
    suite = _SUITE if inspects_model else _DATA_ONLY_SUITE
    course = write_course(directory / "course", suite)
    student_count = workload.get_student_count(_DEFAULT_STUDENT_COUNT)
    submissions = write_submissions(directory / "submissions", student_count)
    plain_course.write_file(directory / "suites" / f"test_{_EXERCISE_NAME}.py", suite)
    grader_names = "fresh pytest", "warm fork", FLOOR_NAME
    yield from compare_with_other_graders(
        course, submissions, dict.fromkeys(grader_names, directory / "suites"), workload.round_count
    )
