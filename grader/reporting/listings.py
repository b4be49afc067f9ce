"""Selects and annotates the files that a page shows beside each exercise's feedback."""

from collections.abc import Mapping
from typing import NamedTuple

from markupsafe import Markup

from grader.course.layout import to_filename
from grader.reporting.locations import resolve_location
from grader.reporting.markup import LineAnnotation, format_code
from grader.reporting.student_view import ExerciseSection
from grader.results.reviews import ReviewComment

_MAX_CODE_BYTES_PER_STUDENT = 200_000


class Listing(NamedTuple):
    filename: str
    html: Markup


class ListingBuilder:
    """Builds one student's listings, within a limit on their total size."""

    def __init__(self, files: Mapping[str, bytes], *, is_highlighted: bool = True) -> None:
        self._files = files
        self._is_highlighted = is_highlighted
        self._remaining_bytes = _MAX_CODE_BYTES_PER_STUDENT
        self._listed_filenames: set[str] = set()
        self.shown_comments: list[ReviewComment] = []  # those that a listing has beside their line

    def build_exercise_listings(self, section: ExerciseSection) -> list[Listing]:
        """Return the solution, and each other file that `section` names."""
        solution_filename = to_filename(section.name)
        annotations: dict[str, dict[int, LineAnnotation]] = {}
        if solution_filename in self._files:
            annotations[solution_filename] = {}

        def get_annotation(filename: str, line: int) -> LineAnnotation:
            return annotations.setdefault(filename, {}).setdefault(line, LineAnnotation())

        for location in section.locations:
            if resolved := resolve_location(location, self._files, solution_filename):
                annotation = get_annotation(*resolved)
                annotation.is_marked = True
                annotation.anchors = [*annotation.anchors, location.format_anchor(section.name)]
        for comment in section.review_comments:
            if comment.file in self._files:
                annotation = get_annotation(comment.file, comment.line)
                annotation.comments = [*annotation.comments, comment.text]
        listings = []
        for filename, file_annotations in annotations.items():
            source = self._files[filename]
            if len(source) <= self._remaining_bytes:
                self.shown_comments += [c for c in section.review_comments if c.file == filename]
            listings.append(self.build_listing(filename, source, file_annotations))
        return listings

    def build_remaining_listings(self) -> list[Listing]:
        """Return the Python files that no earlier call listed."""
        filenames = sorted(self._files.keys() - self._listed_filenames)
        return [self.build_listing(n, self._files[n]) for n in filenames if n.endswith(".py")]

    def build_listing(
        self,
        filename: str,
        source: bytes | str,
        annotations: Mapping[int, LineAnnotation] | None = None,
    ) -> Listing:
        self._listed_filenames.add(filename)
        if len(source) > self._remaining_bytes:
            message = f"With its {len(source):,} bytes, this file is too long to show here."
            return Listing(filename, Markup('<p class="muted">{}</p>').format(message))
        self._remaining_bytes -= len(source)
        html = format_code(source, annotations, is_highlighted=self._is_highlighted)
        return Listing(filename, html)
