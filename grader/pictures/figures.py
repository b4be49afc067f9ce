"""The data model of a figure, independent of how it is rendered.

Courses use the names in docs/pictures.md and `Plot.holds`, so those must not change.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Literal

Color = Literal["blue", "orange", "green", "purple", "ink", "grey"]
Point = tuple[float, float]

_MAX_TICK_COUNT = 6
_EPSILON = 1e-9
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


@dataclass(frozen=True)
class Style:
    """The appearance of one class or curve. `mark` and `fill` identify it without color."""

    name: str
    mark: str = "*"  # the character for its points and lines
    colour: Color = "ink"
    fill: str = " "  # the character for its regions


@dataclass(frozen=True)
class Axis:
    label: str
    low: float
    high: float

    def __post_init__(self) -> None:
        if not 0 < self.high - self.low < math.inf:
            raise ValueError(
                "an axis must run from a lower number to a higher one, "
                f"but low is {self.low} and high is {self.high}"
            )

    def normalize_value(self, value: float) -> float:
        """Return `value` as a fraction of the axis: 0 at `low` and 1 at `high`."""
        return (value - self.low) / (self.high - self.low)

    def steps(self, count: int) -> list[float]:
        """Return `count` evenly spaced values from `low` to `high` inclusive."""
        step = (self.high - self.low) / (count - 1)
        return [*(self.low + index * step for index in range(count - 1)), self.high]

    def compute_ticks(self) -> list[tuple[float, str]]:
        """Return (fraction of the axis, label) for ticks at round values."""
        min_step = (self.high - self.low) / (_MAX_TICK_COUNT - 0.5)
        magnitude = 10.0 ** math.floor(math.log10(min_step))
        round_steps = (magnitude * factor for factor in (1, 2, 5, 10))
        step = next(candidate for candidate in round_steps if candidate >= min_step)
        first_index = math.ceil(self.low / step - _EPSILON)
        last_index = math.floor(self.high / step + _EPSILON)
        values = [index * step for index in range(first_index, last_index + 1)]
        return [(self.normalize_value(value), f"{value:.4g}") for value in values]


@dataclass
class Layer:
    """Points of one style, drawn as markers or as a line through them."""

    style: Style
    points: list[Point]
    is_line: bool


@dataclass
class Plot:
    """Two axes and their content. Regions are drawn first, and then the layers in order."""

    title: str
    x: Axis
    y: Axis
    layers: list[Layer] = field(default_factory=list)
    region_styles: list[Style] = field(default_factory=list)
    # Rows of indices into `region_styles`, the top row first.
    region_grid: list[list[int]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._get_region_style: Callable[[Point], Style] | None = None

    def dots(self, style: Style, points: Iterable[Sequence[float]]) -> None:
        """Add a marker at each of `points`."""
        self.layers.append(Layer(style, [(x, y) for x, y in points], is_line=False))

    def classes(self, styles: Iterable[Style], points: Iterable[Sequence[float]]) -> None:
        """Add a marker at each of `points`, with the corresponding one of `styles`."""
        for style, point in zip(styles, points, strict=True):
            self.dots(style, [point])

    def line(self, style: Style, points: Iterable[Sequence[float]]) -> None:
        """Add a line through `points`."""
        self.layers.append(Layer(style, [(x, y) for x, y in points], is_line=True))

    def shade(self, style_at: Callable[[Point], Style]) -> None:
        """Fill the plot with regions. `style_at` is called later, by `sample_regions`."""
        self._get_region_style = style_at

    def sample_regions(self, column_count: int, row_count: int) -> None:
        """Set `region_styles` and `region_grid` by calling the function passed to `shade`."""
        if self._get_region_style is None:
            return
        style_indices: dict[Style, int] = {}
        x_values = self.x.steps(column_count)
        self.region_grid = []
        for y in reversed(self.y.steps(row_count)):
            styles = [self._get_region_style((x, y)) for x in x_values]
            row = [style_indices.setdefault(style, len(style_indices)) for style in styles]
            self.region_grid.append(row)
        self.region_styles = [*style_indices]

    def normalize_point(self, point: Point) -> Point:
        """Return the coordinates of `point` as fractions of the axes."""
        return self.x.normalize_value(point[0]), self.y.normalize_value(point[1])

    def holds(self, point: Point) -> bool:
        """Return whether `point` is within both axes."""
        fractions = self.normalize_point(point)
        return all(-_EPSILON <= fraction <= 1 + _EPSILON for fraction in fractions)


@dataclass
class Node:
    """A node of a tree. Each branch is a pair of an edge label and a child node."""

    text: str
    branches: list[tuple[str, "Node"]] = field(default_factory=list)


@dataclass
class Figure:
    """A caption with any of plots, a table and a tree."""

    caption: str = ""
    plots: list[Plot] = field(default_factory=list)
    table: list[list[str]] = field(default_factory=list)  # the first row is the header
    tree: Node | None = None

    def __post_init__(self) -> None:
        lengths = sorted({len(row) for row in self.table})
        if len(lengths) > 1:
            raise ValueError(
                f"the rows of a table must be equally long, but their lengths are {lengths}"
            )

    @property
    def layers(self) -> list[Layer]:
        return [layer for plot in self.plots for layer in plot.layers]

    @property
    def region_styles(self) -> list[Style]:
        return [style for plot in self.plots for style in plot.region_styles]

    @property
    def legend_styles(self) -> list[Style]:
        """The distinct styles in use, sorted by name."""
        layer_styles = [layer.style for layer in self.layers if layer.points]
        styles = dict.fromkeys(layer_styles + self.region_styles)
        return sorted(styles, key=lambda style: style.name)

    @property
    def footnotes(self) -> list[str]:
        """The caption, and a warning if any point is outside its plot's axes."""
        footnotes = [self.caption] if self.caption else []
        has_clipped_points = any(
            not plot.holds(point)
            for plot in self.plots
            for layer in plot.layers
            for point in layer.points
        )
        if has_clipped_points:
            footnotes.append("Some values fall outside the axes, and are not drawn.")
        return footnotes


def cloud(centre: Point, radius: float, count: int) -> list[Point]:
    """Return `count` points scattered over a disc, the same on every run.

    They follow a golden-angle spiral with jitter, since uniformly random points would often
    overlap in the terminal's grid.
    """
    rng = Random(repr(centre))
    points = []
    for index in range(count):
        distance = radius * math.sqrt((index + rng.random()) / count)
        angle = index * _GOLDEN_ANGLE + rng.random() / 2
        x, y = centre[0] + distance * math.cos(angle), centre[1] + distance * math.sin(angle)
        points.append((round(x, 1), round(y, 1)))
    return points
