import matplotlib.pyplot as plt
import numpy as np
from matplotlib import pyplot
from sklearn.base import BaseEstimator, TransformerMixin, clone
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics import r2_score
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

def fit_line(x, y): return LinearRegression().fit(x, y)
def fit_line(x, y): return Ridge()
def fit_line(x, y):
    class Line(LinearRegression): pass
    return Line().fit(x, y)
def build_pipeline(): return make_pipeline(StandardScaler(), LinearRegression())
def build_pipeline(): return Pipeline([("same", FunctionTransformer(lambda x: x)), ("center", Center()), ("fit", LinearRegression())])
def build_pipeline(): return make_pipeline(StandardScaler(), Ridge(100))
def train_model(model, x, y): model.fit(x, y)
def train_model(model, x, y): clone(model).fit(x, y)
def train_model(model, x, y): model.set_params(fit_intercept=True).fit(X=x, y=y)
def score_model(model, x, y): return model.fit(x, y).score(x, y)
def score_model(model, x, y): return r2_score(y, model.fit(x, y).predict(x))
def score_model(model, x, y): return model.score(x, y)
class Center(TransformerMixin, BaseEstimator):
    def fit(self, x, y=None):
        self.mean_ = x.mean(0)
        return self
    def transform(self, x): return x - self.mean_
class Center(TransformerMixin, BaseEstimator):
    def fit(self, x, y=None): return self
    def transform(self, x): return x - x.mean(0)
class Center(TransformerMixin, BaseEstimator):
    def fit(self, x, y=None): self.mean_ = x.mean(0)
    def transform(self, x): return x - self.mean_
def plot_line(x, y):
    plt.plot(x, y)
    plt.title("Line")
    return plt.gca()
def plot_line(x, y):
    figure, axes = plt.subplots()
    axes.plot(x, y)
    axes.set(title="Line")
    return figure
def plot_line(x, y):
    axes = plt.figure().add_subplot(title="Line")
    axes.scatter(x, y)
    return axes
def draw_bars(axes, heights): axes.bar(range(len(heights)), heights)
def draw_bars(axes, heights): plt.bar(["a", "b"], heights)
def draw_bars(axes, heights): axes.barh([0, 1], heights)
def show_plot(): plt.show()
def show_plot(): pyplot.show()
def show_plot(): plt.show
