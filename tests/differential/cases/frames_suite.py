import io
import numpy as np
import pandas as pd
import pytest
import frames as f

@pytest.fixture
def table():
    return pd.DataFrame({"town": ["b", "a", "b"], "sales": [1.0, np.nan, 3.0], "day": pd.date_range("2024-01-30", periods=3)})

def test_totals(table): assert f.sum_by_town(table).to_dict() == {"a": 0, "b": 4}
def test_filter(table): pd.testing.assert_frame_equal(f.drop_missing(table), table.iloc[[0, 2]], check_index_type=False)
def test_argument_is_unchanged(table):
    assert "double" in f.add_double(table) and "double" not in table
def test_result_is_new(table): assert f.add_double(table) is not table
def test_in_place(table):
    f.fill_missing(table)
    assert table["sales"].tolist() == [1, 0, 3]
def test_missing_cell(table): assert f.get_town_name(table, 9) is np.nan
def test_object_cell(): assert f.blank_out(pd.Series(["x", ""], dtype=object))[1] is np.nan
def test_list_with_missing(): assert f.blank_out(pd.Series(["x", ""], dtype=object)).tolist() == ["x", np.nan]
def test_groups(table): assert f.group_by_town(table).size().to_dict() == {"a": 1, "b": 2}
def test_bins(table): assert f.bin_sales(table).cat.categories.tolist() == ["low", "high"]
def test_months(table): assert f.sum_by_month(table).tolist() == [1, 3]
def test_columns(table): assert f.get_columns(table) == ["town", "sales", "day"]
def test_count(table): assert isinstance(f.count_missing(table), int)
def test_read(): assert f.read_table(io.StringIO("a;b\n1;2\n")).shape == (1, 2)
def test_write(table, tmp_path):
    f.write_table(table, tmp_path / "out.csv")
    assert list(pd.read_csv(tmp_path / "out.csv")) == list(table)
def test_callback(table): assert f.apply_rows(table, lambda row: row["town"] * 2).tolist() == ["bb", "aa", "bb"]
def test_zone(table): assert f.localize_days(table).dt.tz_convert("UTC").dt.hour.tolist() == [23] * 3
def test_rows(table): assert [row.town for row in f.iter_rows(table)] == ["b", "a", "b"]
def test_sample(table):
    np.random.seed(3)
    expected = table.sample(2)
    np.random.seed(3)
    assert f.sample_rows(table).equals(expected)
def test_pivot(table): assert f.pivot_sales(table).loc["b"].sum() == 4
def test_values_are_copied():
    array = np.zeros((2, 2))
    f.wrap_array(array).iloc[0, 0] = 1
    assert array[0, 0] == 0
