"""Values of every kind that the pandas, SciPy and NumPy adapters copy."""

import datetime
import decimal
import warnings

import numpy as np
import pandas as pd
from scipy import sparse

DATES = pd.date_range("2021-10-30", periods=3, freq="D", tz="Europe/Paris")
COLUMNS = {
    "int": [1, 2, 3],
    "float": [0.5, np.nan, -np.inf],
    "bool": [True, False, True],
    "uint8": np.array([1, 2, 3], np.uint8),
    "complex": [1j, 2, 3],
    "str": ["a", None, "é"],
    "string": pd.array(["a", None, ""], dtype="string"),
    "object": pd.Series(["a", None, np.nan], dtype=object),
    "cells": [[1], {"a": pd.NA}, decimal.Decimal("1.5")],
    "Int64": pd.array([1, None, 2**60], dtype="Int64"),
    "Float32": pd.array([1.5, None, 2], dtype="Float32"),
    "boolean": pd.array([True, None, False]),
    "category": pd.Categorical(["b", None, "a"], categories=["b", "a", "c"], ordered=True),
    "bins": pd.cut([1, 5, 9], 2),
    "naive": pd.to_datetime(["2020-01-01", None, "2020-03-01"]).as_unit("s"),
    "zoned": DATES,
    "timedelta": pd.to_timedelta([1, None, 3], unit="h"),
    "period": pd.period_range("2020Q1", periods=3, freq="Q-MAR"),
    "interval": pd.interval_range(0, 3, closed="left"),
    "sparse": pd.arrays.SparseArray([0, 4, 0]),
}
FRAME = pd.DataFrame(COLUMNS)
INDEXES = [
    pd.RangeIndex(9, 0, -3, name="r"),
    pd.Index([(1, 2), (3,), ()], tupleize_cols=False),
    pd.MultiIndex.from_arrays([["a", "b", None], DATES], names=["key", None]),
    DATES,
    pd.bdate_range("2020-01-01", periods=3, freq="C", holidays=["2020-01-02"]),
    pd.timedelta_range("1h", periods=3, freq="90min"),
    *(pd.Index(FRAME[name]) for name in COLUMNS if name != "cells"),
]
TABLES = [
    FRAME,
    FRAME.iloc[:0],
    FRAME[[]],
    pd.DataFrame(),
    pd.DataFrame(np.arange(6.0).reshape(3, 2), columns=["a", "a"]),
    pd.DataFrame([[1, 2, 3]], columns=INDEXES[2]),
    *(FRAME[name] for name in COLUMNS),
    *(pd.Series([1, 2, 3], index) for index in INDEXES),
]
SCALARS = [
    *(pd.NA, pd.NaT, pd.Timestamp("2020-01-01 00:00:00.000000001"), DATES[1], pd.Timedelta("1s")),
    pd.Timestamp("2021-10-31 01:30", tz="UTC").tz_convert("Europe/Paris"),
    pd.Timestamp(0, tz=datetime.timezone(datetime.timedelta(hours=-3))),
    *(pd.Period("2020-02"), pd.Interval(0, 1.5, "both"), pd.Interval(*DATES[:2])),
    *(pd.DateOffset(months=2), pd.offsets.BusinessHour(2), pd.offsets.Week(weekday=1)),
    *(np.dtype("q"), np.dtype(">f4"), np.dtype("U3"), np.dtype([("a", "i4")]), np.ma.masked),
    *FRAME.dtypes,
]
with warnings.catch_warnings(action="ignore", category=PendingDeprecationWarning):
    ARRAYS = [
        *(FRAME[name].array for name in COLUMNS),
        np.matrix([[1, 2]]),
        np.ma.array([1, 2], mask=[False, True], fill_value=7, hard_mask=True),
        np.ma.array([1.5]),
        np.rec.array([(1, 2.0)], dtype=[("a", "i4"), ("b", "f8")]),
    ]
MATRICES = [
    *(
        getattr(sparse, f"{name}_{suffix}")(np.array([[0, 2, 0], [3, 0, 4]], np.float32))
        for name in ("csr", "csc", "coo", "bsr", "dia", "lil", "dok")
        for suffix in ("matrix", "array")
    ),
    *(cls(np.array([0, 5])) for cls in (sparse.coo_array, sparse.csr_array, sparse.dok_array)),
    *(cls((2, 3)) for cls in (sparse.csr_matrix, sparse.lil_array, sparse.dok_array)),
    sparse.coo_array(([1, 2], ([0, 0], [1, 1])), shape=(2**20, 2**20)),
]
SAMPLES = [*TABLES, *INDEXES, *SCALARS, *ARRAYS, *MATRICES]
