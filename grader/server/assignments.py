"""Which assignments students can see and download, and whose scores are published."""

from grader.class_api.models import AssignmentSettings, AssignmentUpdate
from grader.course.assignments import Assignment
from grader.server.accounts import Principal
from grader.server.audit_log import AuditLog
from grader.server.database import Database
from grader.server.errors import ServiceError
from grader.server.served_course import ServedAssignment, ServedCourse
from grader.util.text import truncate_text

_SCHEMA = "CREATE TABLE assignments (name TEXT PRIMARY KEY, access TEXT NOT NULL, is_published)"


class AssignmentCatalog:
    """Every `name` is an assignment's name in the API."""

    def __init__(
        self, database: Database, served_course: ServedCourse, audit_log: AuditLog
    ) -> None:
        database.add_schema("assignments", [_SCHEMA])
        self._database = database
        self._served_course = served_course
        self._audit_log = audit_log

    def list_visible(self, principal: Principal) -> dict[str, Assignment]:
        return {
            name: served.assignment
            for name, served in self._served_course.version.assignments.items()
            if principal.is_staff or self.get_settings(name).access != "hidden"
        }

    def get_visible(self, principal: Principal, name: str) -> Assignment:
        """Raise ServiceError, the same for a hidden assignment as for an unknown one."""
        served = self._served_course.version.assignments.get(name)
        if served and (principal.is_staff or self.get_settings(name).access != "hidden"):
            return served.assignment
        choices = ", ".join(self.list_visible(principal)) or "none"
        message = f"There is no assignment '{truncate_text(name, 60)}'. Assignments: {choices}."
        raise ServiceError(message, 404)

    def get_served(self, name: str) -> ServedAssignment:
        if (served := self._served_course.version.assignments.get(name)) is None:
            raise ServiceError(f"The course has no assignment '{truncate_text(name, 60)}'.", 404)
        return served

    def list_released_names(self) -> list[str]:
        names = self._served_course.version.assignments
        return [name for name in names if self.get_settings(name).access == "released"]

    def get_settings(self, name: str) -> AssignmentSettings:
        sql = "SELECT access, is_published FROM assignments WHERE name = ?"
        rows = self._database.query(sql, name)
        return AssignmentSettings(rows[0][0], bool(rows[0][1])) if rows else AssignmentSettings()

    def update_settings(
        self, principal: Principal, name: str, update: AssignmentUpdate
    ) -> AssignmentSettings:
        self.get_visible(principal, name)
        with self._database.transaction():
            old = self.get_settings(name)
            is_published = old.is_published if update.is_published is None else update.is_published
            new = AssignmentSettings(update.access or old.access, is_published)
            self._database.execute(
                "REPLACE INTO assignments VALUES (?, ?, ?)", name, new.access, new.is_published
            )
            if new.access != old.access:
                details = f"from {old.access} to {new.access}"
                self._audit_log.record(principal, "set access", name, details=details)
            if new.is_published != old.is_published:
                self._audit_log.record(principal, "publish" if is_published else "unpublish", name)
        return new
