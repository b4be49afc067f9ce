import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.axes import Axes
from sklearn.base import clone
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.utils.validation import check_is_fitted
import models as m

X = np.arange(20.0).reshape(10, 2) ** 1.5
Y = X @ [2, -1] + 3

@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")

def test_class(): assert isinstance(m.fit_line(X, Y), LinearRegression)
def test_fitted(): check_is_fitted(m.fit_line(X, Y))
def test_predictions(): np.testing.assert_allclose(m.fit_line(X, Y).predict(X), Y)
def test_pipeline():
    pipeline = m.build_pipeline()
    assert isinstance(pipeline, Pipeline) and isinstance(pipeline[-1], LinearRegression)
def test_cross_validation(): assert cross_val_score(m.build_pipeline(), X, Y, cv=2).min() > 0.99
def test_given_model_is_fitted():
    model = LinearRegression()
    m.train_model(model, X, Y)
    assert model.coef_ == pytest.approx([2, -1])
def test_given_model_is_scored(): assert m.score_model(LinearRegression(), X, Y) == pytest.approx(1)
def test_transformer(): assert make_pipeline(clone(m.Center())).fit_transform(X).mean() == pytest.approx(0, abs=1e-9)
def test_current_axes():
    m.plot_line([1, 2], [3, 4])
    assert plt.gca().lines[0].get_xydata().tolist() == [[1, 3], [2, 4]] and plt.gca().get_title() == "Line"
def test_returned_axes(): assert isinstance(m.plot_line([1, 2], [3, 4]), Axes)
def test_given_axes():
    _, axes = plt.subplots()
    m.draw_bars(axes, [2, 5])
    assert [bar.get_height() for bar in axes.patches] == [2, 5]
def test_shown(monkeypatch):
    calls = []
    monkeypatch.setattr(plt, "show", lambda: calls.append(1))
    m.show_plot()
    assert calls == [1]
