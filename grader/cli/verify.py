"""`grader verify`: checks a course's exercises, quizzes and decks."""

import click

from grader.cli.common import course_option, load_current_course


@click.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--mutate", is_flag=True, help="Also list small changes that a suite misses.")
@click.option(
    "--jobs", "-j", "job_count", type=click.IntRange(1, 256), help="By default, one for each core."
)
@course_option
def verify(names: tuple[str, ...], mutate: bool, job_count: int | None) -> None:
    """Prove that references pass, and that stubs and mistakes fail.

    With no NAME, it checks every exercise, lesson, quiz and deck. It exits with 1 on a problem.
    """
    from grader.cli import verify_view as view
    from grader.cli.progress_bar import ProgressBar
    from grader.course.lessons import list_lesson_names
    from grader.engine.engine import Engine, count_usable_cores
    from grader.handout import course_links
    from grader.util.errors import UserError
    from grader.verification import mutation
    from grader.verification.soundness import verify_exercises

    course = load_current_course()
    exercises = course.select_exercises(names)
    if exercises and not course.has_solutions:
        raise UserError("has no solutions directory to verify. Try `grader check`.", course.root)
    if not (exercises or course.find_quiz_files() or list_lesson_names(course)):
        raise UserError("has nothing to verify. Add an exercise with `grader new`.", course.root)
    problem_count = 0
    with (
        Engine(course, job_count=job_count or count_usable_cores()) as engine,
        ProgressBar() as progress,
    ):
        link_targets = course_links.build_study_index(course)
        passing_exercises = []
        for findings in verify_exercises(engine, exercises, progress.report):
            progress.hide()
            findings.problems += course_links.find_broken_references(
                findings.exercise, link_targets
            )
            view.print_exercise_findings(findings)
            problem_count += len(findings.problems)
            if findings.reference_passes and findings.exercise.has_tests:
                passing_exercises.append(findings.exercise)
        if not names:
            course_problems = course_links.find_study_problems(course, link_targets)
            view.print_course_findings(
                course, course_problems, [*course_links.find_course_warnings(course)]
            )
            problem_count += len(course_problems)
        for exercise in passing_exercises if mutate else ():
            report = mutation.run_mutation_tests(engine, exercise, progress.report)
            progress.hide()
            view.print_mutation_report(exercise, report)
            problem_count += len(report.missed)
    view.print_summary(problem_count)
    click.get_current_context().exit(1 if problem_count else 0)
