"""Renders a figure as lines of ASCII, at most 79 columns wide and legible without color."""

import textwrap
from collections.abc import Iterator
from itertools import groupby, pairwise

from grader.pictures.figures import Axis, Color, Figure, Layer, Node, Plot, Point

_MAX_LINE_LENGTH = 79
_TICK_LABEL_WIDTH = 5  # on the y axis
_PLOTS_PER_ROW = 2
# These divide evenly between ticks, and a narrow plot has every second column of a wide one.
_NARROW_COLUMN_COUNT, _WIDE_COLUMN_COUNT, _ROW_COUNT = 31, 61, 16
RESOLUTION = (_WIDE_COLUMN_COUNT, _ROW_COUNT)  # the columns and rows at which regions are sampled

Span = tuple[str, Color | None]  # text and its color
Line = list[Span]


def render_lines(figure: Figure) -> list[Line]:
    """Return the plots, legend, table, tree and footnotes, each followed by an empty line."""
    column_count = _WIDE_COLUMN_COUNT if len(figure.plots) == 1 else _NARROW_COLUMN_COUNT
    plots = [_render_plot(plot, column_count) for plot in figure.plots]
    blocks = [
        _join_horizontally(plots[start : start + _PLOTS_PER_ROW])
        for start in range(0, len(plots), _PLOTS_PER_ROW)
    ]
    blocks.append(_render_legend(figure))
    uncolored_blocks = [
        _render_table(figure.table),
        [*_render_tree(figure.tree)] if figure.tree else [],
        *(textwrap.wrap(footnote, _MAX_LINE_LENGTH) for footnote in figure.footnotes),
    ]
    for texts in uncolored_blocks:
        blocks.append([[(text[:_MAX_LINE_LENGTH], None)] for text in texts])
    return [_merge_spans(line) for block in blocks if block for line in [*block, []]]


def _merge_spans(line: Line) -> Line:
    """Return `line` with adjacent spans of one color merged, and trailing whitespace removed."""
    groups = groupby(line, key=lambda span: span[1])
    spans = [("".join(text for text, _ in group), color) for color, group in groups]
    while spans:
        last_text, last_color = spans.pop()
        if last_text.strip():
            return [*spans, (last_text.rstrip(), last_color)]
    return []


def _join_horizontally(plots: list[list[Line]]) -> list[Line]:
    """Return one rendered plot, or two side by side."""
    if len(plots) == 1:
        return plots[0]
    return [[*left, ("    ", None), *right] for left, right in zip(*plots, strict=True)]


def _to_cell_index(fraction: float, cell_count: int) -> int:
    return round(fraction * (cell_count - 1))


def _to_row_index(y_fraction: float) -> int:
    return _ROW_COUNT - 1 - _to_cell_index(y_fraction, _ROW_COUNT)


def _render_plot(plot: Plot, column_count: int) -> list[Line]:
    """Return `plot` with its title and axes, as lines of equal width."""
    grid = _render_regions(plot, column_count)
    for layer in plot.layers:
        marker: Span = (layer.style.mark[:1], layer.style.colour)
        for point in _iter_visible_points(plot, layer, column_count):
            x_fraction, y_fraction = plot.normalize_point(point)
            grid[_to_row_index(y_fraction)][_to_cell_index(x_fraction, column_count)] = marker

    tick_labels = {_to_row_index(fraction): label for fraction, label in plot.y.compute_ticks()}
    for row_index, row in enumerate(grid):
        y_axis_text = f"{tick_labels[row_index]}+" if row_index in tick_labels else "|"
        row.insert(0, (y_axis_text.rjust(_TICK_LABEL_WIDTH + 1), None))

    width = _TICK_LABEL_WIDTH + 1 + column_count

    def fit_to_width(*texts: str) -> list[Line]:
        return [[(text[:width].ljust(width), None)] for text in texts]

    indent = " " * _TICK_LABEL_WIDTH
    return [
        *fit_to_width(indent + plot.title, f"{indent}^ {plot.y.label}"),
        *grid,
        *fit_to_width(*_render_x_axis(plot.x, column_count), f"{plot.x.label} >".rjust(width)),
    ]


def _render_regions(plot: Plot, column_count: int) -> list[Line]:
    """Return the background of `plot`, with one span for each character cell."""
    if not plot.region_grid:
        return [[(" ", None)] * column_count for _ in range(_ROW_COUNT)]
    fills: Line = [(style.fill[:1] or " ", style.colour) for style in plot.region_styles]
    rows = [
        plot.region_grid[index]
        for index in _compute_nearest_indices(len(plot.region_grid), _ROW_COUNT)
    ]
    return [
        [fills[row[index]] for index in _compute_nearest_indices(len(row), column_count)]
        for row in rows
    ]


def _compute_nearest_indices(source_count: int, target_count: int) -> list[int]:
    """Return the index of the nearest source cell for each of `target_count` cells."""
    fractions = (index / (target_count - 1) for index in range(target_count))
    return [_to_cell_index(fraction, source_count) for fraction in fractions]


def _iter_visible_points(plot: Plot, layer: Layer, column_count: int) -> Iterator[Point]:
    """Yield the points within the axes. For a line, interpolate enough to leave no gap."""
    yield from filter(plot.holds, layer.points)
    for start, end in pairwise(layer.points if layer.is_line else ()):
        if plot.holds(start) and plot.holds(end):
            (x0, y0), (x1, y1) = start, end
            columns = abs(plot.x.normalize_value(x1) - plot.x.normalize_value(x0)) * column_count
            rows = abs(plot.y.normalize_value(y1) - plot.y.normalize_value(y0)) * _ROW_COUNT
            step_count = 1 + int(max(columns, rows))
            for step in range(1, step_count):
                yield x0 + (x1 - x0) * step / step_count, y0 + (y1 - y0) * step / step_count


def _render_x_axis(axis: Axis, column_count: int) -> tuple[str, str]:
    """Return the axis line and the line of tick labels. An overlapping label is omitted."""
    axis_characters, label_line = ["-"] * column_count, ""
    for fraction, label in axis.compute_ticks():
        tick_column = _to_cell_index(fraction, column_count)
        axis_characters[tick_column] = "+"
        label_column = min(tick_column - (len(label) - 1) // 2, column_count - len(label))
        label_offset = _TICK_LABEL_WIDTH + 1 + label_column
        if label_offset > len(label_line):
            label_line = label_line.ljust(label_offset) + label
    return " " * _TICK_LABEL_WIDTH + "+" + "".join(axis_characters), label_line


def _render_legend(figure: Figure) -> list[Line]:
    lines: list[Line] = []
    for style in figure.legend_styles:
        fill_sample = style.fill.strip() * 3 or "blank"
        region_text = f" (region {fill_sample})" if style in figure.region_styles else ""
        entry: Line = [(style.mark, style.colour), (f" {style.name}{region_text}   ", None)]
        if not lines or _measure_line(lines[-1] + entry) > _MAX_LINE_LENGTH:
            lines.append([("  ", None)])
        lines[-1] += entry
    return lines


def _measure_line(line: Line) -> int:
    """Return the length of `line` without trailing whitespace."""
    return len("".join(text for text, _ in line).rstrip())


def _render_table(rows: list[list[str]]) -> list[str]:
    if not rows:
        return []
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    border = "  +" + "+".join("-" * (width + 2) for width in widths) + "+"
    header, *body = ("  | " + " | ".join(map(str.ljust, row, widths)) + " |" for row in rows)
    return [border, header, border, *body, border]


def _render_tree(node: Node, prefix: str = "  ", indent: str = "  ") -> Iterator[str]:
    """Yield a line for each node. `prefix` precedes `node`, and `indent` its descendants."""
    yield prefix + node.text
    for index, (edge_label, child) in enumerate(node.branches):
        is_last = index == len(node.branches) - 1
        edge = f"-- {edge_label}: "
        child_prefix = indent + ("`" if is_last else "|") + edge
        child_indent = indent + (" " if is_last else "|") + " " * len(edge)
        yield from _render_tree(child, child_prefix, child_indent)
