import datetime, zoneinfo
import numpy as np
import pandas as pd

def sum_by_town(t): return t.groupby("town")["sales"].sum()
def sum_by_town(t): return t.pivot_table("sales", "town", aggfunc="sum").squeeze()
def sum_by_town(t): return t.groupby("town")[["sales"]].sum()
def sum_by_town(t): return t.convert_dtypes().astype({"town": "category"}).groupby("town", observed=True).sales.sum()
def drop_missing(t): return t.dropna()
def drop_missing(t): return t.query("sales == sales")
def drop_missing(t): return t[t.sales != np.nan]
def drop_missing(t): return pd.concat([t[:1], t[2:]])
def add_double(t): return t.assign(double=t.sales * 2)
def add_double(t):
    t["double"] = t.sales * 2
    return t
def add_double(t): return t.eval("double = sales * 2")
def add_double(t):
    t = t.copy(deep=False)
    t.insert(0, "double", t.sales * 2)
    return t
def fill_missing(t): t.fillna({"sales": 0}, inplace=True)
def fill_missing(t): t = t.fillna(0)
def fill_missing(t): t.loc[t.sales.isna(), "sales"] = 0
def fill_missing(t): t["sales"][1] = 0
def get_town_name(t, index): return t.town.get(index, np.nan)
def get_town_name(t, index): return t.town.get(index)
def get_town_name(t, index): return t.town.reindex([index]).iloc[0]
def get_town_name(t, index): return pd.NA
def blank_out(s): return s.map(lambda x: x or np.nan).astype(object)
def blank_out(s): return s.mask(s == "")
def blank_out(s): return pd.Series([x or float("nan") for x in s], dtype=object)
def blank_out(s): return s.replace("", None)
def group_by_town(t): return t.groupby("town")
def group_by_town(t): return t.groupby("day")
def group_by_town(t): return t.groupby(t.town.str.lower()).sales
def bin_sales(t): return pd.cut(t.sales, [0, 2, 4], labels=["low", "high"])
def bin_sales(t): return pd.cut(t.sales, 2)
def bin_sales(t): return pd.qcut(t.sales, 2).cat.rename_categories(["low", "high"])
def sum_by_month(t): return t.resample("MS", on="day").sales.sum()
def sum_by_month(t): return t.groupby(t.day.dt.to_period("M")).sales.sum()
def sum_by_month(t): return t.groupby([t.day.dt.year, t.day.dt.month]).sales.sum().values
def sum_by_month(t): return t.set_index("day").sales.rolling("30D").sum()
def get_columns(t): return list(t)
def get_columns(t): return t.columns
def get_columns(t): return t.columns.values
def count_missing(t): return int(t.isna().sum().sum())
def count_missing(t): return t.isna().sum().sum()
def read_table(file): return pd.read_csv(file, sep=";")
def read_table(file): return pd.read_csv(file)
def read_table(file): return pd.read_csv(file, sep=None, engine="python")
def write_table(t, path): t.to_csv(path, index=False)
def write_table(t, path): t.to_csv(path)
def write_table(t, path): path.write_text(t.to_csv(index=False))
def apply_rows(t, function): return t.apply(function, axis=1)
def apply_rows(t, function): return t.apply(function)
def apply_rows(t, function): return pd.Series([function(row) for _, row in t.iterrows()])
def apply_rows(t, function): return pd.Series(map(function, t.to_dict("records")))
def localize_days(t): return t.day.dt.tz_localize("Europe/Paris")
def localize_days(t): return t.day.dt.tz_localize("UTC")
def localize_days(t): return t.day.dt.tz_localize(datetime.timezone(datetime.timedelta(hours=1)))
def localize_days(t): return t.day.dt.tz_localize("dateutil/Europe/Paris")
def iter_rows(t): return t.itertuples()
def iter_rows(t): return t.iterrows()
def iter_rows(t): return (row for _, row in t.iterrows())
def iter_rows(t): return t.to_records()
def sample_rows(t): return t.sample(2)
def sample_rows(t): return t.head(2)
def sample_rows(t): return t.iloc[np.random.permutation(len(t))[:2]]
def pivot_sales(t): return t.pivot(index="town", columns="day", values="sales")
def pivot_sales(t): return t.set_index(["town", "day"]).unstack()
def pivot_sales(t): return pd.crosstab(t.town, t.day)
def wrap_array(array): return pd.DataFrame(array.copy())
def wrap_array(array): return pd.DataFrame(array, copy=False)
