"""The changes that a marker makes from an answer's page. Run them under the store's lock."""

import math
from collections.abc import Mapping

from grader.course.exercise import Exercise
from grader.course.rubric import RubricItem
from grader.reviews.editing import (
    Anchor,
    Choice,
    Editor,
    describe_mark,
    format_version,
    get_anchor,
    get_choice,
    get_current_marks,
)
from grader.reviews.entries import Entry
from grader.reviews.scoring import score_entry
from grader.util.text import format_count, format_score, truncate_text
from grader.web.marking.answers import Answer, find_members
from grader.web.marking.documents import read_documents, relocate_anchor
from grader.web.marking.source import MarkingSource, ReviewChange

MAX_COMMENT_LENGTH = 10_000


class RejectedChangeError(Exception):
    """Nothing was saved. `status_code` is 409 if the page was out of date."""

    def __init__(self, message: str, status_code: int = 409) -> None:
        super().__init__(f"Not saved: {message}")
        self.status_code = status_code


class AnswerActions:
    """Applies one form to `answer`, and to the others in the form's `scope`."""

    def __init__(
        self,
        source: MarkingSource,
        exercise: Exercise,
        answers: list[Answer],
        answer: Answer,
        form: Mapping[str, str],
    ) -> None:
        self._source = source
        self._exercise = exercise
        self._answer = answer
        self._form = form
        members = find_members(answers, answer, form.get("scope", ""))
        self._members = [member for member in members if not member.student.review.problem]
        self._skipped_count = len(members) - len(self._members)
        self._editor = Editor(exercise.name, source.marker)
        self.changes: list[ReviewChange] = []

    def apply_form(self) -> str:
        """Save the change, and return a message. Raises RejectedChangeError."""
        if self._answer.student.review.problem:
            raise RejectedChangeError("this student's review file cannot be read.")
        if self._form.get("digest") != self._answer.digest:
            raise RejectedChangeError("a regrade has replaced this answer. This is the new one.")
        actions = {
            "mark": self._mark_item,
            "comment": self._add_comment,
            "edit": self._edit_comment,
            "keep": self._keep_comment,
            "confirm": self._confirm_review,
        }
        if not (action := actions.get(self._form.get("action", ""))):
            raise RejectedChangeError("the form has no valid `action`.", 400)
        message = action()
        if self._members:
            message += f" Applied to {format_count(len(self.changes), 'answer')}."
        if self._skipped_count:
            skipped = format_count(self._skipped_count, "answer")
            message += f" Left unchanged: {skipped} with a mark of its own or an unreadable review."
        return message

    def _mark_item(self) -> str:
        item_ids = [item.id for item in self._exercise.rubric]
        if self._form.get("item") not in item_ids:
            raise RejectedChangeError("that item is no longer in the rubric.")
        index = item_ids.index(self._form["item"])
        item = self._exercise.rubric[index]
        choice = _parse_choice(item, self._form)
        marks = get_current_marks(self._answer.item_states[index])
        is_same_choice = {get_choice(mark) for mark in marks} == {choice}
        if format_version(marks) != self._form.get("version", "") and not is_same_choice:
            change = "someone cleared it"
            if marks:
                change = f"{marks[-1].marker or 'someone'} gave {describe_mark(item, marks[-1])}"
            raise RejectedChangeError(
                f"'{item.title}' has changed since you opened it: {change}. "
                "Choose again to replace that."
            )
        own_actions = {(mark.marker, mark.time) for mark in marks}
        for answer in (self._answer, *self._members):
            replaced = get_current_marks(answer.item_states[index])
            # A group's mark replaces only a mark that was given together with this answer's.
            if all((mark.marker, mark.time) in own_actions for mark in replaced):
                if replaced or choice != Choice():
                    entry = self._editor.create_mark(answer.digest, item, choice, replaced)
                    previous = describe_mark(item, replaced[-1]) if replaced else "no mark"
                    description = f"{item.title}: {describe_mark(item, entry)}, was {previous}"
                    self._save(answer, [entry], description)
            elif {get_choice(mark) for mark in replaced} != {choice}:
                self._skipped_count += 1
        return f"{item.title}: {describe_mark(item, self._editor.create_mark('', item, choice))}."

    def _add_comment(self) -> str:
        if not (text := self._read_comment_text()):
            raise RejectedChangeError("the comment is empty.", 400)
        anchor = self._find_anchor(self._form.get("anchor", ""))
        anchors_by_digest = {self._answer.digest: anchor}
        for answer in (self._answer, *self._members):
            if answer.digest not in anchors_by_digest:
                anchors_by_digest[answer.digest] = self._relocate_anchor(anchor, answer)
            own_anchor = anchors_by_digest[answer.digest]
            if not any(e.comment == text and get_anchor(e) == own_anchor for e in answer.comments):
                entry = self._editor.create_comment(answer.digest, text, own_anchor)
                self._save(answer, [entry], f"added the comment {_quote(text)}")
        return "Comment saved."

    def _edit_comment(self) -> str:
        """Replace a comment, and the comments with its text in scope. An empty text deletes."""
        comment = self._find_comment([*self._answer.comments, *self._answer.earlier_comments])
        text = self._read_comment_text()
        description = f"{'changed' if text else 'deleted'} the comment {_quote(comment.comment)}"
        for answer in (self._answer, *self._members):
            copies = [entry for entry in answer.comments if entry.comment == comment.comment]
            entries = [
                self._editor.create_comment(entry.answer, text, get_anchor(entry), [entry])
                for entry in ([comment] if answer is self._answer else copies)
            ]
            self._save(answer, entries, description)
        return "Comment saved." if text else "Comment deleted."

    def _keep_comment(self) -> str:
        comment = self._find_comment(self._answer.earlier_comments)
        description = f"kept the comment {_quote(comment.comment)}"
        self._save(self._answer, self._copy_comments([comment]), description)
        return "Comment kept."

    def _confirm_review(self) -> str:
        """Copy the marks and comments of an earlier version of the answer to this one."""
        answer = self._answer
        entries = [
            self._editor.create_mark(answer.digest, state.item, get_choice(state.entries[0]))
            for state in answer.item_states
            if state.status == "stale" and score_entry(state.item, state.entries[0]) is not None
        ]
        entries += self._copy_comments(answer.earlier_comments)
        self._save(answer, entries, "confirmed the review for a new version of the answer")
        return "The review now applies to this version."

    def _copy_comments(self, comments: list[Entry]) -> list[Entry]:
        answer = self._answer
        return [
            self._editor.create_comment(
                answer.digest, entry.comment, self._relocate_anchor(get_anchor(entry), answer)
            )
            for entry in comments
        ]

    def _find_comment(self, comments: list[Entry]) -> Entry:
        for entry in comments:
            if entry.id == self._form.get("comment_id"):
                return entry
        raise RejectedChangeError(
            "someone has changed or deleted that comment since you opened it."
        )

    def _find_anchor(self, full_id: str) -> Anchor:
        if not full_id:
            return Anchor()
        graded = self._source.read_files(self._answer.student.key)
        for index, document in enumerate(read_documents(self._exercise.name, graded)):
            for anchor_id, anchor in document.iter_anchors():
                if f"file-{index}-{anchor_id}" == full_id:
                    return anchor
        raise RejectedChangeError("the answer has no such line.", 400)

    def _relocate_anchor(self, anchor: Anchor, answer: Answer) -> Anchor:
        if not anchor.file:
            return anchor
        graded = self._source.read_files(answer.student.key)
        return relocate_anchor(anchor, self._exercise.name, graded)

    def _read_comment_text(self) -> str:
        text = self._form.get("text", "").replace("\r\n", "\n").strip()
        if len(text) > MAX_COMMENT_LENGTH:
            raise RejectedChangeError(
                f"a comment has at most {MAX_COMMENT_LENGTH:,} characters.", 400
            )
        return text

    def _save(self, answer: Answer, entries: list[Entry], description: str) -> None:
        if entries:
            student = answer.student
            self._source.store.add_entries(student.key, student.record.ids, entries)
            self.changes.append(ReviewChange(student.key, self._exercise.name, description))


def _parse_choice(item: RubricItem, form: Mapping[str, str]) -> Choice:
    if "clear" in form:
        return Choice()
    if item.levels:
        if level := item.find_level(form.get("level", "")):
            return Choice(level.id)
    elif form.get("out_of") == format_score(item.points):
        text = form.get("points") or form.get("typed_points", "")
        try:
            points = float(text.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
        except ValueError:
            points = math.nan
        points = -abs(points) if item.points < 0 else points
        if min(item.points, 0) <= points <= max(item.points, 0):
            return Choice(points=points or 0.0, out_of=item.points or 1.0)
        limit = format_score(item.points)
        message = f"'{item.title}' takes 0 to {limit} points, not '{truncate_text(text, 20)}'."
        raise RejectedChangeError(message, 400)
    raise RejectedChangeError(f"the rubric's '{item.title}' has changed. Choose again.")


def _quote(text: str) -> str:
    return f"'{truncate_text(' '.join(text.split()), 80)}'"
