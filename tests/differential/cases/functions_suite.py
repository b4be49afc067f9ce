import collections, collections.abc, datetime, decimal, fractions, inspect, io, itertools, json, math, re, types
import numpy as np
import pytest
import functions as f

def test_nan_identity(): assert f.get_missing() is np.nan
def test_math_nan_identity(): assert f.get_math_nan() is math.nan
def test_nan_in_list(): assert f.pad([1.0]) == [1.0, np.nan]
def test_nan_argument(): assert f.count_missing([1.0, np.nan, np.nan]) == 2
def test_nan_scalar_argument(): assert f.is_missing(np.nan)
def test_nan_in_dict(): assert f.describe_empty() == {"mean": np.nan}
def test_own_nan():
    nan = float("nan")
    assert f.pad([nan])[:1] == [nan]
def test_true_identity(): assert f.is_even(4) is True
def test_pair(): assert f.get_bounds([3, 1, 2]) == (1, 3)
def test_counts(): assert f.count_letters("aab") == {"a": 2, "b": 1}
def test_exact_type(): assert type(f.count_letters("a")) is dict
def test_sorted_in_place():
    items = [3, 1, 2]
    assert f.sort_items(items) is None and items == [1, 2, 3]
def test_rows_are_distinct():
    grid = f.make_grid(2)
    grid[0][0] = 1
    assert grid == [[1, 0], [0, 0]]
def test_copy_is_deep():
    nested = [[1], [2]]
    copied = f.copy_nested(nested)
    assert copied == nested and copied[0] is not nested[0]
def test_default_is_fresh(): assert (f.append_to(1), f.append_to(2)) == ([1], [2])
def test_lazy(): assert list(itertools.islice(f.iter_squares(itertools.count()), 3)) == [0, 1, 4]
def test_is_generator(): assert isinstance(f.iter_squares([1]), types.GeneratorType)
def test_consumes_only_needed():
    numbers = iter([1, 2, 3, 4])
    assert f.find_even(numbers) == 2 and next(numbers) == 3
def test_decorator():
    calls = []
    @f.memoize
    def square(x):
        "Doc."
        calls.append(x)
        return x * x
    assert (square(3), square(3), calls) == (9, 9, [3])
    assert (square.__name__, square.__doc__) == ("square", "Doc.")
def test_exception():
    with pytest.raises(ValueError, match="negative") as info: f.get_root(-1)
    assert info.value.args[0].startswith("negative")
def test_cause():
    with pytest.raises(KeyError) as info: f.parse_key("x")
    assert isinstance(info.value.__cause__, ValueError)
def test_money(): assert str(f.add_tax(decimal.Decimal("1.10"))) == "1.21"
def test_fraction(): assert f.halve(1) == fractions.Fraction(1, 2)
def test_date(): assert f.get_next_day(datetime.date(2024, 2, 28)) == datetime.date(2024, 2, 29)
def test_match(): assert f.find_number("ab 12").span() == (3, 5)
def test_stream():
    stream = io.StringIO()
    f.write_rows(stream, [[1, 2]])
    assert stream.getvalue() == "1,2\n"
def test_json(): assert json.dumps(f.get_summary([1, 2])) == '{"total": 3}'
def test_signature(): assert [*inspect.signature(f.halve).parameters] == ["x"]
def test_keys(): assert f.get_names({"a": 1}) == {"a"}
def test_array_view():
    array = np.arange(4)
    f.get_tail(array)[0] = 9
    assert array[1] == 9
def test_array_copy():
    array = np.arange(4)
    assert not np.shares_memory(f.copy_array(array), array)
def test_array_copy_is_independent():
    array = np.arange(4)
    f.copy_array(array)[0] = 9
    assert array[0] == 0
def test_transposed_view():
    matrix = np.arange(6).reshape(2, 3)
    f.flip(matrix)[0, 0] = 9
    assert matrix[0, 2] == 9
def test_strided_argument(): assert f.get_tail(np.arange(8)[::-2]).tolist() == [5, 3, 1]
def test_row_changed_in_place():
    matrix = np.ones((2, 2))
    f.double_array(matrix[0])
    assert matrix.tolist() == [[2, 2], [1, 1]]
def test_same_string():
    text = "a long text " * 3
    assert f.get_longest([text, "b"]) is text
def test_same_tuple():
    point = (1.5, 2.5)
    assert f.get_longest([point, ()]) is point
