"""A fake Canvas, written from instructure/canvas-lms at 0ef13a5. No live site was observed."""

import math
from urllib.parse import quote_plus, urlencode

from flask import redirect, request

from .base import ASSIGNMENT_ID, COURSE_ID, DUE, TOKEN, FakeSite, LoopbackServer

COURSE = f"/api/v1/courses/{COURSE_ID}"
ASSIGNMENT = f"{COURSE}/assignments/{ASSIGNMENT_ID}"


class FakeCanvas(FakeSite):
    name = "canvas"
    download_request, post_request = "GET /files/", "PUT /api/"
    list_request = f"GET {ASSIGNMENT}/submissions "

    def __init__(self, max_page_size=2):
        super().__init__()
        self._max_page_size = max_page_size
        self.storage = LoopbackServer()  # Files are on another host, which must not get the token.
        self.storage.app.get("/blobs/<int:file_id>")(self._read_blob)
        self.storage.app.post("/blobs")(self._write_blob)
        self.app.before_request(self._authenticate)
        self.app.get(ASSIGNMENT)(self._show_assignment)
        self.app.get(f"{COURSE}/late_policy")(self._show_late_policy)
        self.app.get(f"{COURSE}/users")(self._list_users)
        self.app.get(f"{ASSIGNMENT}/submissions")(self._list_submissions)
        self.app.get(f"{ASSIGNMENT}/submissions/<int:user_id>")(self._show_submission)
        self.app.put(f"{ASSIGNMENT}/submissions/<int:user_id>")(self._update_submission)
        self.app.post(f"{ASSIGNMENT}/submissions/<int:user_id>/comments/files")(self._start_upload)
        self.app.get("/api/v1/files/<int:file_id>/create_success")(self._describe_file)
        self.app.get("/files/<int:file_id>/download")(self._download_file)

    def __enter__(self):
        self.storage.__enter__()
        return super().__enter__()

    def __exit__(self, *_):
        self.storage.__exit__()
        super().__exit__()

    def _authenticate(self):
        if request.headers.get("Authorization") == f"Bearer {TOKEN}":
            return None
        body = {"errors": [{"message": "Invalid access token."}]}
        return body, 401, {"WWW-Authenticate": 'Bearer realm="canvas-lms"'}

    def _show_assignment(self):
        has_groups = any(student.group_id for student in self.students.values())
        return {
            "name": "Lab 1",
            "points_possible": self.max_score,
            "due_at": DUE.isoformat(),
            "group_category_id": 9 if has_groups else None,
        } | self.settings

    def _show_late_policy(self):
        if not self.has_late_policy:
            return {"errors": [{"message": "The specified resource does not exist."}]}, 404
        return {"late_policy": {"late_submission_deduction_enabled": True}}

    def _paginate(self, describe_student):
        page = request.args.get("page", 1, int)
        size = min(request.args.get("per_page", 10, int), self._max_page_size)
        students = [*self.students.values()]
        query = urlencode(request.args.to_dict(flat=False) | {"page": page + 1}, doseq=True)
        has_next = page * size < len(students)
        headers = {"link": f'<{request.base_url}?{query}>; rel="next"'} if has_next else {}
        return [*map(describe_student, students[(page - 1) * size : page * size])], headers

    def _list_users(self):
        return self._paginate(
            lambda student: {
                "id": student.id,
                "name": student.name,
                "login_id": student.login,
                "sis_user_id": None,
                "email": f"{student.login}@example.edu",
            }
        )

    def _list_submissions(self):
        return self._paginate(lambda student: self._show_submission(student.id))

    def _show_submission(self, user_id):
        student = self.students[user_id]
        history = [
            {"attempt": number, "submitted_at": attempt.submitted_at.isoformat()}
            | (
                {"attachments": [*map(self._describe_file, ids)]}
                if (ids := attempt.file_ids)
                else {}
            )
            for number, attempt in enumerate(student.attempts, 1)
        ] or [{"attempt": None, "submitted_at": None}]
        due = student.extended_due or DUE
        submitted_at = student.attempts[-1].submitted_at if student.attempts else due
        seconds_late = max(int((submitted_at - due).total_seconds()), 0)
        deduction = None
        if self.has_late_policy and seconds_late and student.score is not None:
            deduction = min(student.score, math.ceil(seconds_late / 86400) * self.max_score / 10)
        group_name = f"Team {student.group_id}" if student.group_id else None
        includes = {
            "user": {"id": user_id, "name": student.name},
            "group": {"id": student.group_id or None, "name": group_name},
            "submission_history": history,
            "submission_comments": [
                {"id": index, "comment": text, "attachments": [self._describe_file(file_id)]}
                for index, (text, file_id) in enumerate(
                    zip(student.comments, student.feedback_file_ids, strict=True)
                )
            ],
        }
        return {
            "user_id": user_id,
            "cached_due_date": due.isoformat(),
            "seconds_late": seconds_late,
            "score": None if student.score is None else student.score - (deduction or 0),
            "points_deducted": deduction,
            "grader_id": None if student.score is None else 1,
            **history[-1],
            **{name: includes[name] for name in request.args.getlist("include[]")},
            **student.state,
        }

    def _update_submission(self, user_id):
        student, form = self.students[user_id], request.form
        if form.get("submission[excuse]") == "true":
            student.score, student.state["excused"] = None, True
        else:
            student.state = {k: v for k, v in student.state.items() if k.startswith("late")}
            is_individual = self.settings.get("grade_group_students_individually")
            for member in [student] if is_individual else self.list_members(student):
                if not member.state.get("excused"):
                    member.score = float(form["submission[posted_grade]"])
        if "comment[text_comment]" in form:  # Every request adds a comment.
            assert form.get("comment[attempt]", 0, int) == len(student.attempts)
            student.comments.append(form["comment[text_comment]"])
            student.feedback_file_ids.append(int(form["comment[file_ids][]"]))
        return self._show_submission(user_id)

    def _start_upload(self, user_id):
        parameters = {"key": request.form["name"], "signature": "signed"}
        return {"upload_url": f"{self.storage.url}/blobs", "upload_params": parameters}

    def _write_blob(self):
        assert request.form["signature"] == "signed"
        file_id = self.store_file(request.form["key"], request.files["file"].read())
        return redirect(f"{self.url}/api/v1/files/{file_id}/create_success", 303)

    def _describe_file(self, file_id):
        name, content = self.files[file_id]
        return {
            "id": file_id,
            "display_name": name,
            "filename": quote_plus(name.replace("-1.", ".")),
            "size": len(content),
            "url": f"{self.url}/files/{file_id}/download",
        }

    def _download_file(self, file_id):
        return redirect(f"{self.storage.url}/blobs/{file_id}")

    def _read_blob(self, file_id):
        return self.files[file_id][1]
