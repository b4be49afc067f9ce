"""Maps each task class to its handler, and runs a task in its exercise's context."""

import traceback
from collections.abc import Callable
from typing import Any

from grader.course.files import CourseFiles
from grader.course.model import Course
from grader.engine import tasks as engine_tasks
from grader.engine.ipc import TaskReply, encode_frame
from grader.engine.tasks import Task, TaskFailure
from grader.feedback import handlers as feedback_handlers
from grader.feedback import tasks as feedback_tasks
from grader.pictures import handlers as picture_handlers
from grader.pictures import tasks as picture_tasks
from grader.runner.context import WorkerContext
from grader.runner.pytest_driver import import_pytest_plugins
from grader.sandbox.confinement.policy import ConfinementError
from grader.sandbox.supervisor.api import ProcessBackend
from grader.util.errors import UserError
from grader.util.log import log_exception
from grader.verification import handlers as verification_handlers
from grader.verification import survivor_analysis
from grader.verification import tasks as verification_tasks
from grader.worker import preparation
from grader.worker.dependency_recorder import DependencyRecorder
from grader.worker.preloading import PreloadSelector

_HANDLERS: dict[type[Task[Any]], Callable[[Any, WorkerContext], object]] = {
    engine_tasks.SelfTestTask: preparation.run_self_test,
    engine_tasks.CollectSuiteTask: preparation.collect_suite,
    engine_tasks.ComputeBaselineTask: preparation.compute_pickled_baseline,
    engine_tasks.StoreBaselineTask: preparation.store_baseline,
    feedback_tasks.GradeTask: feedback_handlers.grade_with_feedback,
    feedback_tasks.CheckTask: feedback_handlers.check_exercise,
    feedback_tasks.BuildPracticeTask: feedback_handlers.build_pickled_practice,
    feedback_tasks.StorePracticeTask: feedback_handlers.store_practice,
    feedback_tasks.ExportPracticeTask: feedback_handlers.export_practice,
    verification_tasks.GradeSolutionTask: verification_handlers.grade_solution,
    verification_tasks.CheckReferenceTask: verification_handlers.check_reference,
    verification_tasks.ListCalledFunctionsTask: verification_handlers.list_called_functions,
    verification_tasks.RerunReferenceTask: verification_handlers.rerun_reference,
    verification_tasks.RunMutantTask: survivor_analysis.run_mutant,
    verification_tasks.DrawProbesTask: survivor_analysis.draw_probes,
    verification_tasks.AnalyzeSurvivorTask: survivor_analysis.analyze_survivor,
    picture_tasks.DrawFiguresTask: picture_handlers.draw_figures,
}

import_pytest_plugins()


class TaskDispatcher:
    """Holds one WorkerContext for each exercise that this process has served."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._course_files = CourseFiles(course)
        self._contexts: dict[str, WorkerContext] = {}
        self.preload_selector = PreloadSelector(self._course_files)
        self._recorder: DependencyRecorder | None = None
        self._handlers = dict(_HANDLERS)

    def start_recording(self, temporary_directory: str) -> None:
        """From now on, reply to each task with what it read outside `temporary_directory`."""
        # These read every exercise's files, which the course's digests already cover.
        _ = self._course_files.public_data, self._course_files.protected_modules
        self._recorder = recorder = DependencyRecorder(str(self._course.root), temporary_directory)
        recorder.install()
        self._handlers[engine_tasks.RecordRuntimeTask] = lambda _, context: recorder.record_runtime(
            context.backend.policy
        )

    def run_task(
        self,
        task_id: int,
        task: Task[Any],
        backend: ProcessBackend | None,
        libraries: tuple[str, ...],
    ) -> bytes:
        """Return the frame of the task's TaskReply."""
        if self._recorder:
            self._recorder.start_task(task.exercise_name)
        try:
            result = self._call_handler(task, backend, libraries)
            if self._recorder and task.affects_results:
                return encode_frame(TaskReply(task_id, result, self._recorder.get_dependencies()))
            return encode_frame(TaskReply(task_id, result))
        except (UserError, ConfinementError) as error:
            return encode_frame(TaskReply(task_id, error))
        except BaseException:
            log_exception(f"run {type(task).__name__} for {task.exercise_name!r}")
            return encode_frame(TaskReply(task_id, TaskFailure(traceback.format_exc(limit=-3))))

    def _call_handler(
        self, task: Task[Any], backend: ProcessBackend | None, libraries: tuple[str, ...]
    ) -> object:
        name = task.exercise_name
        if name not in self._contexts:
            self._contexts[name] = WorkerContext(self._course, self._course_files, name)
        if backend:
            backend.wait_until_ready()
            self._contexts[name].use_backend(backend, libraries)
        return self._handlers[type(task)](task, self._contexts[name])
