import collections, copy, csv, datetime, decimal, fractions, functools, math, re
import numpy as np

def get_missing(): return np.nan
def get_missing(): return float("nan")
def get_missing(): return math.nan
def get_missing(): return np.float64("nan")
def get_math_nan(): return math.nan
def get_math_nan(): return np.nan
def pad(xs): return xs + [np.nan]
def pad(xs): return xs + [float("nan")]
def pad(xs): return [*xs, np.nan]
def count_missing(xs): return sum(x != x for x in xs)
def count_missing(xs): return xs.count(np.nan)
def count_missing(xs): return len([x for x in xs if x is np.nan])
def count_missing(xs): return sum(x == np.nan for x in xs)
def is_missing(x): return math.isnan(x)
def is_missing(x): return x is np.nan
def is_missing(x): return x in (None, np.nan)
def is_missing(x): return x is math.nan
def describe_empty(): return {"mean": np.nan}
def describe_empty(): return {"mean": math.inf - math.inf}
def is_even(x): return x % 2 == 0
def is_even(x): return np.mod(x, 2) == 0
def is_even(x): return 1 - x % 2
def get_bounds(xs): return min(xs), max(xs)
def get_bounds(xs): return collections.namedtuple("Bounds", "low high")(min(xs), max(xs))
def get_bounds(xs): return [min(xs), max(xs)]
def get_bounds(xs): return np.min(xs), np.max(xs)
def count_letters(text): return {c: text.count(c) for c in text}
def count_letters(text): return collections.Counter(text)
def count_letters(text):
    counts = collections.defaultdict(lambda: 0)
    for c in text: counts[c] += 1
    return counts
def count_letters(text):
    class Counts(dict):
        def __missing__(self, key): return 0
    return Counts(collections.Counter(text))
def count_letters(text): return collections.UserDict(collections.Counter(text))
def sort_items(xs): xs.sort()
def sort_items(xs): xs = sorted(xs)
def sort_items(xs): xs[:] = np.sort(xs)
def make_grid(n): return [[0] * n for _ in range(n)]
def make_grid(n): return [[0] * n] * n
def copy_nested(xs): return copy.deepcopy(xs)
def copy_nested(xs): return xs[:]
def copy_nested(xs): return eval(repr(xs))
def append_to(x, xs=None): return (xs or []) + [x]
def append_to(x, xs=[]):
    xs.append(x)
    return xs
def iter_squares(xs):
    for x in xs: yield x * x
def iter_squares(xs): return map(lambda x: x * x, xs)
def iter_squares(xs): return (x**2 for x in xs)
def find_even(xs): return next(x for x in xs if x % 2 == 0)
def find_even(xs): return [x for x in xs if x % 2 == 0][0]
def find_even(xs): return next(filter(lambda x: not x & 1, xs))
def memoize(function):
    cache = {}
    @functools.wraps(function)
    def wrapper(x):
        if x not in cache: cache[x] = function(x)
        return cache[x]
    return wrapper
def memoize(function): return functools.lru_cache(None)(function)
def memoize(function): return lambda x: function(x)
class memoize:
    def __init__(self, function):
        functools.update_wrapper(self, function)
        self.cache = {}
    def __call__(self, *args):
        if args not in self.cache: self.cache[args] = self.__wrapped__(*args)
        return self.cache[args]
def get_root(x): raise ValueError("negative input")
def get_root(x): return math.sqrt(x)
def get_root(x):
    class NegativeError(ArithmeticError, ValueError):
        def __init__(self, value): super().__init__(f"negative: {value}")
    raise NegativeError(x)
def get_root(x): assert x >= 0, "negative"
def parse_key(text):
    try: return int(text)
    except ValueError as error: raise KeyError(text) from error
def parse_key(text):
    try: return int(text)
    except ValueError: raise KeyError(text)
def add_tax(x): return round(x * decimal.Decimal("1.1"), 2)
def add_tax(x): return x * 1.1
def add_tax(x): return (x * 11 / 10).quantize(x)
def halve(x): return fractions.Fraction(x, 2)
def halve(x): return x / 2
def halve(number): return number // 2
def get_next_day(day): return day + datetime.timedelta(1)
def get_next_day(day): return datetime.datetime(day.year, day.month, day.day + 1)
def get_next_day(day): return np.datetime64(day) + 1
def find_number(text): return re.search(r"\d+", text)
def find_number(text): return re.match(r"\d+", text)
def find_number(text): return next(re.compile("[0-9]+").finditer(text))
def write_rows(stream, rows): stream.writelines(",".join(map(str, row)) + "\n" for row in rows)
def write_rows(stream, rows): csv.writer(stream).writerows(rows)
def write_rows(stream, rows): print(*rows[0], sep=",", file=stream)
def write_rows(stream, rows): np.savetxt(stream, rows, "%d", ",")
def write_rows(stream, rows):
    with stream: stream.write("1,2\n")
def get_summary(xs): return {"total": sum(xs)}
def get_summary(xs): return {"total": np.sum(xs)}
def get_summary(xs): return collections.OrderedDict(total=sum(xs))
def get_names(mapping): return set(mapping)
def get_names(mapping): return mapping.keys()
def get_names(mapping): return list(mapping)
def get_tail(array): return array[1:]
def get_tail(array): return array[1:].copy()
def flip(matrix): return matrix.T[::-1]
def flip(matrix): return np.rot90(matrix)
def flip(matrix): return matrix.T[[2, 1, 0]]
def copy_array(array): return array.copy()
def copy_array(array): return array[:]
def copy_array(array): return np.asarray(array)
def copy_array(array): return array.reshape(-1)
def double_array(array): array *= 2
def double_array(array): array = array * 2
def double_array(array): np.multiply(array, 2, out=array)
def get_longest(items): return max(items, key=len)
def get_longest(items): return min(items, key=len)
