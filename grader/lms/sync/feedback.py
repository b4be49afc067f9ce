"""Builds the comment and the file that `push` posts, and recognises them on the LMS."""

import html
import re
from hashlib import sha256

from markdown_it import MarkdownIt

from grader.lms.feedback_renderer import FeedbackRenderer
from grader.lms.sync.client import Feedback, RemoteAssignment
from grader.results.records import StudentRecord
from grader.util.text import format_score

FEEDBACK_FILENAME_PATTERN = re.compile(r"feedback-[0-9a-f]{10}")

# Tags that an LMS's editor may add or rewrite when it saves a comment that nobody edited.
_LAYOUT_TAG_PATTERN = re.compile(r"<(?![^<>]*\b(?:src|href)=)[^<>]*>")
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


def create_feedback(
    renderer: FeedbackRenderer, assignment: RemoteAssignment, key: str, record: StudentRecord
) -> Feedback:
    """Return a short comment with a page attached or, if no file is accepted, a full comment."""
    is_scaled = record.score and assignment.max_score not in (0, record.max_score)
    scale_note = f"The gradebook shows this mark out of {format_score(assignment.max_score)}."
    scale_notes = [scale_note] if is_scaled else []
    if not assignment.accepts_file:
        _title, _, body = renderer.render_markdown(key, record).partition("\n")
        return Feedback(_MARKDOWN.render("\n".join([body, *scale_notes])))
    page = renderer.render_html(key, record)
    filename = compute_feedback_filename(page)
    lines = [f"Your feedback is in {filename}. Download it, and open it in a browser."]
    lines += [  # Moodle folds a comment after 140 characters, so these come second.
        f"{label.rstrip('.')}: {score_text}"
        for label, score_text in renderer.build_feedback(key, record).score_rows
    ]
    lines += scale_notes
    escaped_lines = [html.escape(line, quote=False) for line in lines]
    comments_by_mode = {
        "replace": "".join(f"<p>{line}</p>" for line in escaped_lines),
        # Canvas renders a comment as HTML if it has a tag.
        "append": "\n".join(lines).replace("<", "\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK}"),
        "disabled": "",
    }
    return Feedback(comments_by_mode[assignment.comment_mode], filename, page)


def compute_feedback_filename(content: bytes) -> str:
    """Return a name that identifies `content`, so that a list of names shows what was posted."""
    return f"feedback-{sha256(content).hexdigest()[:10]}.html"


def compute_comment_digest(comment: str) -> str:
    """Return a digest of the HTML's text, links and media, or "" if it has none."""
    text = "".join(html.unescape(_LAYOUT_TAG_PATTERN.sub("", comment)).split())
    return sha256(text.encode()).hexdigest()[:16] if text else ""
