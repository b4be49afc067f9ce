"""Drawing primitives over Pillow. Its shapes have no anti-aliasing, so they are supersampled."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

from grader.pictures.figures import Color, Point, Style

Rgb = tuple[int, int, int]
Box = tuple[float, float, float, float]  # left, top, right, bottom

CANVAS_WIDTH = 960
BACKGROUND_RGB: Rgb = (255, 255, 255)
_MAX_HEIGHT = 2400
_SUPERSAMPLING_FACTOR = 2
_FONT_SIZE = 14
_MARKER_RADIUS = 5
# The four hues are from Okabe and Ito's palette, which color-blind readers can distinguish.
_PALETTE: dict[Color, Rgb] = {
    "blue": (0, 114, 178),
    "orange": (213, 94, 0),
    "green": (0, 158, 115),
    "purple": (204, 121, 167),
    "ink": (30, 30, 30),
    "grey": (140, 140, 140),
}


def lighten_color(color: Color) -> Rgb:
    """Return a mix of one part of `color` with four parts of white."""
    red, green, blue = (255 - (255 - channel) // 5 for channel in _PALETTE[color])
    return red, green, blue


@cache
def _load_font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size * _SUPERSAMPLING_FACTOR)


def _scale_coordinates(*coordinates: float) -> list[int]:
    return [round(coordinate * _SUPERSAMPLING_FACTOR) for coordinate in coordinates]


def _scale_square(center: Point, half_side: float) -> list[int]:
    """Return the supersampled bounding box of a square."""
    x, y = center
    return _scale_coordinates(x - half_side, y - half_side, x + half_side, y + half_side)


def measure_text_width(text: str) -> float:
    return _load_font(_FONT_SIZE).getlength(text) / _SUPERSAMPLING_FACTOR


class Canvas:
    """A drawing surface. Coordinates are pixels of the final image, from its top left corner."""

    def __init__(self) -> None:
        width, height = _scale_coordinates(CANVAS_WIDTH, _MAX_HEIGHT)
        self._image = Image.new("RGB", (width, height), BACKGROUND_RGB)
        self._draw = ImageDraw.Draw(self._image)

    def to_image(self, height: float) -> Image.Image:
        """Return the downsampled image, cropped to `height`."""
        right, bottom = _scale_coordinates(CANVAS_WIDTH, min(int(height), _MAX_HEIGHT))
        return self._image.reduce(_SUPERSAMPLING_FACTOR, (0, 0, right, bottom))

    def draw_text(
        self, position: Point, text: str, size: int = _FONT_SIZE, anchor: str = "mm"
    ) -> None:
        """Draw `text`. `anchor` is a Pillow text anchor, such as "lm" for left and middle."""
        x, y = _scale_coordinates(*position)
        self._draw.text((x, y), text, _PALETTE["ink"], _load_font(size), anchor)

    def draw_label(self, center: Point, text: str, fill: Rgb = BACKGROUND_RGB) -> None:
        """Draw `text` on a rounded rectangle."""
        x, y = center
        half_width = measure_text_width(text) / 2 + 7
        bounds = _scale_coordinates(x - half_width, y - 12, x + half_width, y + 12)
        self._draw.rounded_rectangle(bounds, 6 * _SUPERSAMPLING_FACTOR, fill)
        self.draw_text(center, text)

    def draw_line(self, start: Point, end: Point, color: Color, width: int = 2) -> None:
        coordinates = _scale_coordinates(*start, *end)
        self._draw.line(coordinates, _PALETTE[color], width * _SUPERSAMPLING_FACTOR)

    def draw_rectangle(self, box: Box, fill: Rgb | None = None) -> None:
        bounds = _scale_coordinates(*box)
        self._draw.rectangle(bounds, fill, _PALETTE["grey"], _SUPERSAMPLING_FACTOR)

    def draw_color_grid(self, box: Box, rows: list[list[Rgb]]) -> None:
        """Fill `box` by interpolating between the colors in `rows`."""
        left, top, right, bottom = _scale_coordinates(*box)
        pixels = bytes(channel for row in rows for rgb in row for channel in rgb)
        grid = Image.frombytes("RGB", (len(rows[0]), len(rows)), pixels)
        # The outermost samples lie on the edges of `box`, so only half of each is inside.
        source_box = (0.5, 0.5, grid.width - 0.5, grid.height - 0.5)
        resized = grid.resize((right - left, bottom - top), Image.Resampling.BILINEAR, source_box)
        self._image.paste(resized, (left, top))

    def draw_marker(self, center: Point, style: Style) -> None:
        """Draw the shape for `style.mark`, so that classes also differ in grayscale."""
        x, y = center
        radius, rgb = _MARKER_RADIUS, _PALETTE[style.colour]
        match style.mark.lower():
            case "x":
                self.draw_line((x - radius, y - radius), (x + radius, y + radius), style.colour, 3)
                self.draw_line((x - radius, y + radius), (x + radius, y - radius), style.colour, 3)
            case "#":
                self._draw.rectangle(_scale_square(center, radius), rgb)
            case "@":
                bounds = _scale_square(center, 2 * radius)
                self._draw.ellipse(bounds, outline=rgb, width=2 * _SUPERSAMPLING_FACTOR)
            case _:
                self._draw.ellipse(_scale_square(center, radius), rgb)
