"""A notebook's Markdown and saved outputs, which are untrusted. None of their HTML is used."""

import json
import re
from base64 import b64decode
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import zip_longest
from typing import Any, NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup

from grader.util.log import log_and_suppress
from grader.util.notebooks.document import read_cells
from grader.util.text import escape_unprintable

# With the key that nbformat 3 has for each.
_IMAGE_TYPES = {
    "image/png": "png",
    "image/jpeg": "jpeg",
    "image/gif": "gif",
    "image/svg+xml": "svg",
}
_ANSI_SEQUENCE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_MATH = re.compile(r"\$\$[^$]{1,2000}\$\$|\$[^$\n]{1,500}\$")
_MAX_OUTPUT_LENGTH = 10_000
_MAX_OUTPUTS_PER_CELL = 50


class Image(NamedTuple):
    media_type: str
    data: str  # base64, except for SVG in an output

    def decode(self) -> bytes:
        """Return the image's bytes, or none if they are damaged."""
        if self.data.lstrip().startswith("<"):
            return self.data.encode(errors="replace")
        with log_and_suppress(ValueError, action="decode an image of a notebook"):
            return b64decode(self.data)
        return b""


class Output(NamedTuple):
    text: str = ""
    image_index: int | None = None  # in `Notebook.images`
    is_error: bool = False


class NotebookCell(NamedTuple):
    cell_type: str
    text: str
    outputs: list[Output]
    attachments: dict[str, int]  # indices in `Notebook.images`, by name


class Notebook:
    """The cells of an .ipynb file. Raises NotebookError."""

    def __init__(self, content: bytes) -> None:
        self.images: list[Image] = []
        self.cells = [
            NotebookCell(
                cell.cell_type,
                cell.text,
                self._read_outputs(raw_outputs),
                self._read_attachments(cell.attachments or {}),
            )
            for cell, raw_outputs in zip_longest(read_cells(content), _list_outputs(content))
        ]

    def _read_attachments(self, attachments: dict[str, Any]) -> dict[str, int]:
        indices = {name: self._add_image(data) for name, data in attachments.items()}
        return {name: index for name, index in indices.items() if index is not None}

    def _read_outputs(self, raw_outputs: object) -> list[Output]:
        items = raw_outputs if isinstance(raw_outputs, list) else []
        outputs = [
            self._read_output(x) for x in items[:_MAX_OUTPUTS_PER_CELL] if isinstance(x, dict)
        ]
        if (omitted_count := len(items) - _MAX_OUTPUTS_PER_CELL) > 0:
            outputs.append(Output(f"[{omitted_count:,} more outputs are not shown.]"))
        return outputs

    def _read_output(self, output: dict[str, Any]) -> Output:
        data = output["data"] if isinstance(output.get("data"), dict) else output
        if (image_index := self._add_image(data)) is not None:
            return Output(image_index=image_index)
        if "ename" in output:
            text = f"{_join_text(output['ename'])}: {_join_text(output.get('evalue'))}"
        else:
            keys = ("text/markdown", "text/latex", "text/plain", "text")
            texts = filter(None, (_join_text(data.get(key)) for key in keys))
            text = next(texts, "[An HTML or interactive output, which is not shown.]")
        if (omitted_length := len(text) - _MAX_OUTPUT_LENGTH) > 0:
            text = f"{text[:_MAX_OUTPUT_LENGTH]}\n[{omitted_length:,} more characters]"
        text = _ANSI_SEQUENCE.sub("", re.sub(r"\r\n?", "\n", text))
        return Output(escape_unprintable(text), is_error="ename" in output)

    def _add_image(self, data: object) -> int | None:
        """Return the index of the image in the MIME bundle `data`, or None if it has none."""
        for media_type, old_key in _IMAGE_TYPES.items():
            if isinstance(data, dict) and (
                text := _join_text(data.get(media_type, data.get(old_key)))
            ):
                self.images.append(Image(media_type, text))
                return len(self.images) - 1
        return None


def _list_outputs(content: bytes) -> list[object]:
    """Return each cell's `outputs`, for a notebook whose structure `read_cells` has validated."""
    notebook = {}
    with log_and_suppress(ValueError, RecursionError, action="decode a notebook's outputs"):
        notebook = json.loads(content)
    sheets = notebook.get("worksheets") or ()
    cells = notebook.get("cells") or [cell for sheet in sheets for cell in sheet["cells"]]
    return [cell.get("outputs") for cell in cells]


def _join_text(value: object) -> str:
    parts = value if isinstance(value, list) else [value]
    return "".join(part for part in parts if isinstance(part, str))


def render_markdown(text: str, find_image_url: Callable[[str], str | None]) -> Markup:
    """Return `text` as HTML. `find_image_url` takes the name of an attachment."""
    return Markup(_create_parser().render(text, {"find_image_url": find_image_url}))


@cache
def _create_parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    parser.inline.ruler.before("escape", "math", _parse_math)
    parser.add_render_rule("image", _render_image)
    return parser


def _parse_math(state: StateInline, is_silent: bool) -> bool:
    """Keep TeX as it was typed. As Markdown, `$2*p*q$` would lose its asterisks."""
    if not (match := _MATH.match(state.src, state.pos, state.posMax)):
        return False
    if not is_silent:
        state.push("text", "", 0).content = match[0]
    state.pos = match.end()
    return True


def _render_image(
    _renderer: object, tokens: Sequence[Token], index: int, _options: object, env: Mapping[str, Any]
) -> str:
    """Render an attachment or an embedded image. Any other would make the browser fetch a URL."""
    description, source = tokens[index].content, str(tokens[index].attrGet("src"))
    is_embedded = source.startswith("data:image/")  # The parser allows only raster formats.
    url = source if is_embedded else env["find_image_url"](unquote(source.partition(":")[2]))
    if url:
        return str(Markup('<img src="{}" alt="{}">').format(url, description))
    return str(Markup("<i>[Image not in the notebook: {}]</i>").format(description or source))
