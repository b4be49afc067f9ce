"""A fake Moodle that answers as a real Moodle 5.1.5 was observed to. Errors have status 200."""

from flask import jsonify, request

from .base import ASSIGNMENT_ID, COURSE_ID, DUE, TOKEN, FakeSite

INSTANCE_ID = 41  # The web services take this, and not the ID in the page's URL.


def create_error(code, message):
    return {"exception": "moodle_exception", "errorcode": code, "message": message}


class FakeMoodle(FakeSite):
    name = "moodle"
    download_request, post_request = "/webservice/pluginfile.php", "mod_assign_save_grade"
    list_request = "mod_assign_get_submissions"

    def __init__(self):
        super().__init__()
        self.feedback_types = ["comments", "file"]
        self.grading_method = None
        self._draft_areas = {}
        self.app.post("/webservice/rest/server.php")(self._call_function)
        self.app.post("/webservice/upload.php")(self._upload_file)
        self.app.post("/webservice/pluginfile.php/<int:file_id>")(self._download_file)

    def _call_function(self):
        form = request.form
        if form["wstoken"] != TOKEN:
            return create_error("invalidtoken", "Invalid token - token not found")
        for key in ("assignid", "assignmentid", "assignmentids[0]"):
            assert form.get(key, INSTANCE_ID, int) == INSTANCE_ID
        arguments = [self.students[int(form["userid"])]] if "userid" in form else []
        return jsonify(getattr(self, form["wsfunction"])(*arguments))

    def mod_assign_get_assignments(self):
        assignment = {
            "id": INSTANCE_ID,
            "cmid": ASSIGNMENT_ID,
            "course": COURSE_ID,
            "name": "Lab 1",
            "grade": self.max_score,
            "duedate": int(DUE.timestamp()),
            "gradepenalty": int(self.has_late_policy),
            "teamsubmission": int(any(student.group_id for student in self.students.values())),
            "configs": [{"subtype": "assignfeedback", "plugin": t} for t in self.feedback_types],
        }
        return {"courses": [{"assignments": [assignment | self.settings]}], "warnings": []}

    def core_course_get_course_module(self):
        return {"cm": {"advancedgrading": [{"area": "submissions", "method": self.grading_method}]}}

    def mod_assign_list_participants(self):
        return [
            {"id": s.id, "fullname": s.name, "email": f"{s.login}@example.edu", "idnumber": ""}
            | ({"groupid": s.group_id, "groupname": f"Team {s.group_id}"} if s.group_id else {})
            for s in self.students.values()
        ]

    def mod_assign_get_submissions(self):
        students = [student for student in self.students.values() if student.attempts]
        submissions = [self._describe_attempt(s, len(s.attempts) - 1) for s in students]
        return {"assignments": [{"submissions": submissions}], "warnings": []}

    def mod_assign_get_user_flags(self):
        flags = [
            {"userid": student.id, "extensionduedate": int(student.extended_due.timestamp())}
            for student in self.students.values()
            if student.extended_due
        ]
        if flags:
            return {"assignments": [{"userflags": flags}], "warnings": []}
        return {"assignments": [], "warnings": [{"warningcode": "3"}]}

    def mod_assign_get_participant(self, student):
        return {"duedate": int(student.state.get("overridden_due", DUE).timestamp())}

    def mod_assign_get_grades(self):
        grades = [self._describe_grade(s) for s in self.students.values() if s.edit_count]
        return {"assignments": [{"grades": grades}], "warnings": []}

    def mod_assign_get_submission_status(self, student):
        workflow_state = student.state.get("workflow", "notmarked")
        status = {
            "lastattempt": {"gradingstatus": workflow_state},
            "previousattempts": [
                {"attemptnumber": index, "submission": self._describe_attempt(student, index)}
                for index in range(len(student.attempts) - 1)
            ],
        }
        is_visible = not self.settings.get("markingworkflow") or workflow_state == "released"
        if is_visible and (student.score is not None or student.comments):
            plugins = [
                {"type": "comments", "editorfields": [{"text": "".join(student.comments)}]},
                self._describe_files(student.feedback_file_ids),
            ]
            status["feedback"] = {"grade": self._describe_grade(student), "plugins": plugins}
        return status

    def gradereport_user_get_grade_items(self, student):
        item = {"cmid": ASSIGNMENT_ID, "gradeisoverridden": student.state.get("is_overridden")}
        return {"usergrades": [{"gradeitems": [item, {"gradeislocked": None}]}]}

    def mod_assign_save_grade(self, student):
        """Return None even if the mark is not saved. The feedback is saved regardless."""
        form = request.form
        if "comments" in self.feedback_types:
            if (text := form.get("plugindata[assignfeedbackcomments_editor][text]")) is None:
                return create_error("dmlwriteexception", "Error writing to database")
            student.comments = [text]
        if item_id := form.get("plugindata[files_filemanager]", 0, int):
            student.feedback_file_ids = self._draft_areas[item_id]
        if float(form["grade"]) <= self.max_score and not student.state.get("is_overridden"):
            student.score = float(form["grade"])
            student.state["workflow"] = form["workflowstate"]
        student.edit_count += 1
        return None

    def _upload_file(self):
        assert request.form["token"] == TOKEN
        file = request.files["file"]
        file_id = self.store_file(request.form["filepath"][1:] + file.filename, file.read())
        item_id = int(request.form["itemid"]) or file_id
        self._draft_areas.setdefault(item_id, []).append(file_id)
        return [{"itemid": item_id, "filename": file.filename}]

    def _download_file(self, file_id):
        assert request.form["token"] == TOKEN
        name, content = self.files[file_id]
        content_type = "application/json" if name.endswith(".json") else "text/plain"
        return content, {"Content-Disposition": "attachment", "Content-Type": content_type}

    def _describe_attempt(self, student, index):
        attempt = student.attempts[index]
        return {
            "userid": 0 if student.group_id else student.id,
            "groupid": student.group_id,
            "status": attempt.status,
            "attemptnumber": index,
            "timemodified": int(attempt.submitted_at.timestamp()),
            "plugins": [self._describe_files(attempt.file_ids), {"type": "comments"}],
        }

    def _describe_files(self, file_ids):
        files = [
            {
                "filename": self.files[file_id][0],
                "filepath": "/",
                "filesize": len(self.files[file_id][1]),
                "fileurl": f"{self.url}/webservice/pluginfile.php/{file_id}",
                "timemodified": file_id,
            }
            for file_id in file_ids
        ]
        return {"type": "file", "fileareas": [{"files": files}]}

    def _describe_grade(self, student):
        return {
            "userid": student.id,
            "grade": f"{-1 if student.score is None else student.score:.5f}",
            "grader": 3,
            "timemodified": student.edit_count,
        }
