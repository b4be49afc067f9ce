"""Uses each imported library once before a fork, so that no fork repeats its first-call work.

That work is lazy imports and internal caches. A warm-up uses only local values: it must change no
option, random generator, warning filter or figure that a test or a solution could observe.
"""

import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import Any


def warm_up_libraries() -> None:
    """Run the warm-up of each module that has been imported since the previous call."""
    for name in [name for name in _pending_warm_ups if name in sys.modules]:
        # A version of the library that lacks a function is only slower.
        with suppress(Exception), warnings.catch_warnings(action="ignore"):
            _pending_warm_ups.pop(name)(sys.modules[name])


def _warm_up_pandas(pd: Any) -> None:
    frame = pd.DataFrame({"key": ["b", "a", "a"], "x": [1.5, None, 2.5], "n": [1, 2, 3]})
    frame = frame.assign(key=frame["key"].str.strip(), x=frame["x"].fillna(frame["x"].median()))
    frame = frame.dropna().drop_duplicates("n").sort_values("x").reset_index(drop=True)
    totals = frame.groupby("key").agg(total=("x", "sum"), mean=("n", "mean"))
    merged = frame.merge(totals, on="key", how="left")
    pd.testing.assert_frame_equal(merged.loc[merged["x"] * merged["n"] > 0], merged.copy())
    pd.to_datetime(pd.Series(["2000-01-01"])).dt.month.tolist()
    repr(merged)


def _warm_up_validation(validation: Any) -> None:
    """Every estimator's `fit` does this, and imports a layer over data frames to do it."""
    pd, rows = sys.modules.get("pandas"), [[0.0], [1.0]]
    validation.check_X_y(pd.DataFrame(rows) if pd else rows, pd.Series([0, 1]) if pd else [0, 1])


def _warm_up_linear_model(linear_model: Any) -> None:
    pd, rows, targets = sys.modules.get("pandas"), [[0.0], [1.0], [3.0]], [0.0, 1.0, 2.0]
    features = pd.DataFrame(rows, columns=["x"]) if pd else rows
    linear_model.LinearRegression().fit(features, targets).score(features, targets)


def _warm_up_pyplot(pyplot: Any) -> None:
    """pyplot does not track this figure. Drawing it would open a font, which a guest closes."""
    axes = pyplot.Figure().subplots()
    axes.bar([0], [1])
    axes.plot([0, 1])
    axes.set(xlabel="x")


_pending_warm_ups: dict[str, Callable[[Any], None]] = {
    "pandas": _warm_up_pandas,
    "sklearn.utils.validation": _warm_up_validation,
    "sklearn.linear_model": _warm_up_linear_model,
    "matplotlib.pyplot": _warm_up_pyplot,
}
