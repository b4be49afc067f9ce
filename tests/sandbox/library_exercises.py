"""Exercises whose suites share a library's objects or state with the solution.

Each is (suite, correct solution, wrong solution). The wrong one fails every test.
"""

ESTIMATORS = (
    """
    import numpy as np, pytest
    from sklearn.base import BaseEstimator, clone, is_classifier
    from sklearn.exceptions import NotFittedError
    from sklearn.linear_model import LinearRegression, LogisticRegression
    from sklearn.model_selection import GridSearchCV, cross_val_score
    from sklearn.pipeline import Pipeline, make_pipeline
    from sklearn.utils.validation import check_is_fitted
    import estimators as m
    X = np.arange(12.0).reshape(-1, 1)
    y = np.arange(12) % 2
    def test_isinstance():
        model = m.fit(LinearRegression, X, y)
        assert isinstance(model, LinearRegression) and not isinstance(model, LogisticRegression)
        assert type(model) == LinearRegression
        check_is_fitted(model)
    def test_issubclass():
        assert issubclass(m.Constant, BaseEstimator) and is_classifier(m.Constant())
    def test_clone():
        copy = clone(m.Constant(label=1).fit(X, y))
        assert type(copy) is m.Constant and copy.get_params() == {"label": 1}
        with pytest.raises(NotFittedError): copy.predict(X)
    def test_cross_validation():
        assert cross_val_score(m.Constant(), X, y, cv=2).tolist() == [0.5, 0.5]
    def test_grid_search():
        search = GridSearchCV(m.Constant(), {"label": [5, 1]}, cv=2).fit(X, y)
        assert search.best_params_ == {"label": 1}
    def test_pipeline():
        pipeline = make_pipeline(m.Double(), LinearRegression()).fit(X, X[:, 0])
        assert pipeline[-1].coef_ == pytest.approx([0.5])
    def test_returned_pipeline():
        pipeline = m.create_pipeline()
        assert isinstance(pipeline, Pipeline) and isinstance(pipeline.steps[0][1], m.Double)
        assert cross_val_score(pipeline, X, y, cv=2).mean() == 0.5
    """,
    """
    import numpy as np
    from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
    from sklearn.pipeline import make_pipeline
    from sklearn.utils.validation import check_is_fitted
    def fit(cls, X, y): return cls().fit(X, y)
    class Constant(ClassifierMixin, BaseEstimator):
        def __init__(self, label=0): self.label = label
        def fit(self, X, y):
            self.classes_ = np.unique(y)
            return self
        def predict(self, X):
            check_is_fitted(self)
            return np.full(len(X), self.label)
    class Double(TransformerMixin, BaseEstimator):
        def fit(self, X, y=None): return self
        def transform(self, X): return 2 * X
    def create_pipeline(): return make_pipeline(Double(), Constant())
    """,
    """
    class Constant: pass
    class LinearRegression: pass
    Double = create_pipeline = Constant
    def fit(cls, X, y): return LinearRegression()
    """,
)

PLOTS = (
    """
    from unittest.mock import patch
    import matplotlib.pyplot as plt, pytest
    from matplotlib.axes import Axes
    from matplotlib.pyplot import gcf
    from plots import draw
    @pytest.fixture(autouse=True)
    def close_figures():
        yield
        plt.close("all")
    def test_patch_before_a_backend_is_selected():
        with patch("plots.pyplot.show") as show: draw([1])
        show.assert_called_once_with()
    def test_current_axes():
        axes = draw([3, 4])
        assert isinstance(axes, Axes) and axes is plt.gca() and gcf().axes == [axes]
        assert plt.gca().get_title() == "Rain" and plt.get_fignums() == [1]
    def test_given_axes():
        _, (left, right) = plt.subplots(1, 2)
        draw([3, 4], right)
        assert not left.lines and list(right.lines[0].get_ydata()) == [3, 4]
    def test_patches():
        with patch("matplotlib.pyplot.show") as show, patch.object(Axes, "set_title") as set_title:
            draw([1])
        assert show.call_count == 1 and set_title.call_args.args == ("Rain",)
        assert draw([1]).get_title() == "Rain" and show.call_count == 1
    """,
    """
    from matplotlib import pyplot
    def draw(values, axes=None):
        axes = axes or pyplot.gca()
        axes.plot(values)
        axes.set_title("Rain")
        pyplot.show()
        return axes
    """,
    "def draw(values, axes=None): pass",
)

PATCHES = (
    """
    import csv, textwrap
    from unittest.mock import patch
    import numpy as np
    import patches as m
    def test_function(monkeypatch):
        monkeypatch.setattr(np.linalg, "norm", lambda vector: 7)
        assert m.measure([3, 4]) == 7
    def test_restored(): assert m.measure([3, 4]) == 5
    def test_method():
        with patch.object(textwrap.TextWrapper, "wrap", autospec=True, return_value=["x"]) as wrap:
            assert m.wrap("a b") == ["x"]
        assert wrap.call_args.args[1] == "a b" and m.wrap("a b") == ["a", "b"]
    def test_class():
        with patch("csv.DictReader", return_value=[1]): assert m.parse("") == [1]
    def test_wraps():
        for target in ("numpy.linalg.norm", "patches.np.linalg.norm"):
            with patch(target, wraps=np.linalg.norm) as norm: assert m.measure([3, 4]) == 5
            norm.assert_called_once_with([3, 4])
    def test_function_by_name():
        assert m.is_mean(np.mean) and m.identity(textwrap.dedent) is textwrap.dedent
    """,
    """
    import csv, textwrap
    import numpy as np
    def measure(vector): return np.linalg.norm(vector)
    def wrap(text): return textwrap.wrap(text, 1)
    def parse(text): return list(csv.DictReader(text.splitlines()))
    def is_mean(function): return function is np.mean
    def identity(value): return value
    """,
    "import numpy as np\nmeasure = wrap = parse = is_mean = identity = lambda _: 0",
)

HANDLES = (
    """
    import random, sqlite3
    import numpy as np
    import handles as m
    def test_random():
        rng, twin = random.Random(1), random.Random(1)
        assert m.sample(rng) == twin.sample(range(9), 3) and rng.random() == twin.random()
    def test_generator():
        rng, twin = np.random.default_rng(1), np.random.default_rng(1)
        assert m.permute(rng) == twin.permutation(9).tolist() and rng.random() == twin.random()
    def test_row_factory():
        assert m.query(sqlite3.connect(":memory:")) == [{"n": 1}]
    def test_returned_connection():
        connection = m.connect()
        assert isinstance(connection, sqlite3.Connection)
        connection.row_factory = sqlite3.Row
        assert connection.execute("select 1 as n").fetchone()["n"] == 1
    """,
    """
    import random, sqlite3
    import numpy as np
    def sample(rng): return random.Random.sample(rng, range(9), 3)
    def permute(seed): return np.random.default_rng(seed).permutation(9).tolist()
    def query(connection):
        connection.row_factory = sqlite3.Row
        with connection: return [dict(row) for row in connection.execute("select 1 as n")]
    def connect(): return sqlite3.connect(":memory:")
    """,
    "sample = permute = query = connect = lambda *_: []",
)

SETTINGS = (
    """
    import decimal, warnings
    import numpy as np, pytest
    import settings as m
    def test_errstate():
        with np.errstate(divide="raise"), pytest.raises(FloatingPointError): m.invert(np.zeros(1))
        with pytest.warns(RuntimeWarning): m.invert(np.zeros(1))
    def test_decimal_context():
        with decimal.localcontext(prec=2): assert str(m.invert(decimal.Decimal(3))) == "0.33"
        assert str(m.invert(decimal.Decimal(3))) == "0." + 28 * "3"
    def test_error_filter():
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            assert m.catch_warning() == "caught"
            warnings.filterwarnings("ignore", "old")
            assert m.catch_warning() == "not caught"
    def test_own_category():
        with pytest.warns(m.Old, match="old") as record: m.catch_warning(), m.catch_warning()
        assert len(record) == 2
    """,
    """
    import warnings
    class Old(UserWarning): pass
    def invert(value): return 1 / value
    def catch_warning():
        try: warnings.warn("old", Old)
        except Old: return "caught"
        return "not caught"
    """,
    "class Old(UserWarning): pass\ninvert = catch_warning = lambda *_: 0",
)

COROUTINES = (
    """
    import asyncio, inspect
    from unittest.mock import AsyncMock
    import pytest
    import coroutines as m
    def test_gather():
        assert inspect.iscoroutinefunction(m.apply)
        assert asyncio.run(m.apply(m.double, [1, 2])) == [2, 4]
    def test_callback():
        async def negate(value):
            await asyncio.sleep(0.001)
            return -value
        assert asyncio.run(m.apply(negate, [1, 2])) == [-1, -2]
        assert asyncio.run(m.apply(mock := AsyncMock(return_value=0), [1])) == [0]
        mock.assert_awaited_once_with(1)
    def test_concurrency():
        async def main():
            gate = m.Gate()
            return await asyncio.gather(gate.wait(), gate.open())
        assert asyncio.run(main()) == ["passed", None]
    def test_cancellation():
        gate = m.Gate()
        with pytest.raises(TimeoutError): asyncio.run(asyncio.wait_for(gate.wait(), 0.01))
        assert gate.was_cancelled
    def test_generator():
        async def main(): return [value async for value in m.count(2)]
        assert asyncio.run(main()) == [0, 2]
    def test_task_from_a_synchronous_function():
        async def main(): return await m.start(2)
        assert asyncio.run(main()) == 4
    def test_exception():
        with pytest.raises(TypeError, match="NoneType"): asyncio.run(m.double(None))
    """,
    """
    import asyncio
    async def double(value):
        await asyncio.sleep(0.001)
        return 2 * value
    async def apply(function, values): return await asyncio.gather(*map(function, values))
    def start(value): return asyncio.create_task(double(value))
    async def count(stop):
        for value in range(stop): yield await double(value)
    class Gate:
        def __init__(self): self.event = asyncio.Event()
        async def open(self): self.event.set()
        async def wait(self):
            try: await self.event.wait()
            except asyncio.CancelledError:
                self.was_cancelled = True
                raise
            return "passed"
    """,
    "async def double(*_): pass\napply = count = start = Gate = double",
)

EXAMPLES = (
    """
    import doctest
    import examples
    def test_module(): assert tuple(doctest.testmod(examples)) == (0, 5)
    def test_function():
        (test,) = doctest.DocTestFinder().find(examples.invert)
        assert "invert(x)" in test.examples[1].source
        assert tuple(doctest.DocTestRunner().run(test)) == (0, 3)
    """,
    '''
    """
    >>> invert(1) == 1
    True
    """
    def invert(value):
        """
        >>> x = 2
        >>> invert(x)
        0.5
        >>> invert(0.0) # doctest: +ELLIPSIS
        Traceback (most recent call last):
        ZeroDivisionError: ...
        """
        return 1 / value
    class Box:
        def show(self):
            """
            >>> Box().show()
            box
            """
            print("box")
    ''',
    '''
    def invert(value):
        """
        >>> x = 2
        >>> invert(x)
        0.5
        >>> invert(1)
        1.0
        """
        return value
    ''',
)

EXERCISES = {
    "estimators": ESTIMATORS,
    "plots": PLOTS,
    "patches": PATCHES,
    "handles": HANDLES,
    "settings": SETTINGS,
    "coroutines": COROUTINES,
    "examples": EXAMPLES,
}
