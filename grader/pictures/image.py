"""Renders figures as one image, stacked vertically. Lengths are in pixels."""

import textwrap
from io import BytesIO
from itertools import pairwise
from pathlib import Path

from PIL import Image

from grader.pictures.canvas import (
    BACKGROUND_RGB,
    CANVAS_WIDTH,
    Canvas,
    lighten_color,
    measure_text_width,
)
from grader.pictures.figures import Figure, Node, Plot, Point
from grader.util.errors import UserError

RESOLUTION = (120, 90)  # the columns and rows at which regions are sampled
_FORMATS_BY_SUFFIX = {
    ".png": "PNG",
    ".jpg": "JPEG",
    ".jpeg": "JPEG",
    ".webp": "WEBP",
    ".pdf": "PDF",
}
_MARGIN = 30
_PLOTS_PER_ROW = 2
_PLOT_HEIGHT = 300
# The space around a plot's frame, for its title and labels.
_PADDING_LEFT, _PADDING_TOP, _PADDING_RIGHT, _PADDING_BOTTOM = 60, 50, 20, 55
_TREE_LEVEL_HEIGHT = 80
_TABLE_ROW_HEIGHT = 32
_MAX_FOOTNOTE_LINE_LENGTH = 120  # in characters


def get_image_format(path: Path) -> str:
    """Return Pillow's format name for the suffix of `path`. Raises UserError if it has none."""
    if image_format := _FORMATS_BY_SUFFIX.get(path.suffix.lower()):
        return image_format
    suffixes = ", ".join(_FORMATS_BY_SUFFIX)
    raise UserError(f"is not an image's name. End it in one of: {suffixes}.", path)


def render_image(figures: list[tuple[str, Figure]], image_format: str) -> bytes:
    """Return the content of an image file for `figures`, which are (title, figure) pairs."""
    images = [_render_figure(title, figure) for title, figure in figures]
    page = Image.new("RGB", (CANVAS_WIDTH, sum(image.height for image in images)))
    top = 0
    for image in images:
        page.paste(image, (0, top))
        top += image.height
    buffer = BytesIO()
    page.save(buffer, image_format, quality=90)
    return buffer.getvalue()


def _render_figure(title: str, figure: Figure) -> Image.Image:
    canvas = Canvas()
    canvas.draw_text((_MARGIN, 35), title, size=22, anchor="lm")
    top = 60.0
    if figure.plots:
        plot_width = (CANVAS_WIDTH - 2 * _MARGIN) / min(len(figure.plots), _PLOTS_PER_ROW)
        for start in range(0, len(figure.plots), _PLOTS_PER_ROW):
            for column, plot in enumerate(figure.plots[start : start + _PLOTS_PER_ROW]):
                _draw_plot(canvas, plot, _MARGIN + column * plot_width, top, plot_width)
            top += _PADDING_TOP + _PLOT_HEIGHT + _PADDING_BOTTOM
        top = _draw_legend(canvas, figure, top)
    if figure.table:
        top = _draw_table(canvas, figure.table, top + 10)
    if figure.tree:
        top = _draw_tree(canvas, figure.tree, _MARGIN, CANVAS_WIDTH - _MARGIN, top + 30) + 35
    for footnote in figure.footnotes:
        for line in textwrap.wrap(footnote, _MAX_FOOTNOTE_LINE_LENGTH):
            top += 22
            canvas.draw_text((_MARGIN, top), line, size=15, anchor="lm")
    return canvas.to_image(top + _MARGIN)


def _draw_plot(canvas: Canvas, plot: Plot, left: float, top: float, width: float) -> None:
    right = left + width - _PADDING_RIGHT
    left, top = left + _PADDING_LEFT, top + _PADDING_TOP
    bottom = top + _PLOT_HEIGHT

    def to_pixel(x_fraction: float, y_fraction: float) -> Point:
        return left + x_fraction * (right - left), bottom - y_fraction * _PLOT_HEIGHT

    if plot.region_grid:
        colors = [lighten_color(style.colour) for style in plot.region_styles]
        rows = [[colors[index] for index in row] for row in plot.region_grid]
        canvas.draw_color_grid((left, top, right, bottom), rows)
    canvas.draw_rectangle((left, top, right, bottom))
    canvas.draw_text(((left + right) / 2, top - 34), plot.title, size=16)
    canvas.draw_text((left, top - 13), plot.y.label, anchor="lm")
    canvas.draw_text(((left + right) / 2, bottom + 36), plot.x.label)
    for fraction, label in plot.x.compute_ticks():
        x, _ = to_pixel(fraction, 0)
        canvas.draw_line((x, bottom), (x, bottom + 5), "grey", 1)
        canvas.draw_text((x, bottom + 16), label)
    for fraction, label in plot.y.compute_ticks():
        _, y = to_pixel(0, fraction)
        canvas.draw_line((left - 5, y), (left, y), "grey", 1)
        canvas.draw_text((left - 9, y), label, anchor="rm")
    for layer in plot.layers:
        pixels = [
            to_pixel(*plot.normalize_point(point)) if plot.holds(point) else None
            for point in layer.points
        ]
        if layer.is_line:
            for start, end in pairwise(pixels):
                if start and end:
                    canvas.draw_line(start, end, layer.style.colour)
        else:
            for pixel in filter(None, pixels):
                canvas.draw_marker(pixel, layer.style)


def _draw_legend(canvas: Canvas, figure: Figure, top: float) -> float:
    """Draw the legend, and return the y coordinate below it."""
    line_styles = {layer.style for layer in figure.layers if layer.is_line}
    row_left = float(_MARGIN + _PADDING_LEFT)
    x, y = row_left, top + 12
    for style in figure.legend_styles:
        entry_width = 55 + measure_text_width(style.name)
        if x + entry_width > CANVAS_WIDTH:
            x, y = row_left, y + 26
        if style in figure.region_styles:
            canvas.draw_rectangle((x, y - 10, x + 24, y + 10), lighten_color(style.colour))
        if style in line_styles:
            canvas.draw_line((x, y), (x + 24, y), style.colour)
        else:
            canvas.draw_marker((x + 12, y), style)
        canvas.draw_text((x + 31, y), style.name, anchor="lm")
        x += entry_width
    return y + 12


def _draw_table(canvas: Canvas, rows: list[list[str]], top: float) -> float:
    """Draw `rows` with the first as the header, and return the y coordinate below them."""
    left = float(_MARGIN)
    for column in zip(*rows, strict=True):
        right = left + 28 + max(map(measure_text_width, column))
        for row_index, text in enumerate(column):
            cell_top = top + row_index * _TABLE_ROW_HEIGHT
            fill = BACKGROUND_RGB if row_index else lighten_color("grey")
            canvas.draw_rectangle((left, cell_top, right, cell_top + _TABLE_ROW_HEIGHT), fill)
            canvas.draw_text(((left + right) / 2, cell_top + _TABLE_ROW_HEIGHT / 2), text)
        left = right
    return top + len(rows) * _TABLE_ROW_HEIGHT + 5


def _count_leaves(node: Node) -> int:
    return sum(_count_leaves(child) for _, child in node.branches) or 1


def _draw_tree(canvas: Canvas, node: Node, left: float, right: float, y: float) -> float:
    """Draw a tree with an equal width for each leaf. Return the y coordinate of the deepest."""
    x, max_y = (left + right) / 2, y
    leaf_width = (right - left) / _count_leaves(node)
    child_left, child_y = left, y + _TREE_LEVEL_HEIGHT
    for edge_label, child in node.branches:
        child_right = child_left + leaf_width * _count_leaves(child)
        child_x = (child_left + child_right) / 2
        canvas.draw_line((x, y), (child_x, child_y), "grey")
        canvas.draw_label(((x + child_x) / 2, y + _TREE_LEVEL_HEIGHT / 2), edge_label)
        max_y = max(max_y, _draw_tree(canvas, child, child_left, child_right, child_y))
        child_left = child_right
    canvas.draw_label((x, y), node.text, lighten_color("blue" if node.branches else "green"))
    return max_y
