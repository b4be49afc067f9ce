"""Prints the class server's replies. Every text goes through `print_text`, which escapes it."""

from datetime import datetime

from grader.class_api.models import ExerciseFeedback, Receipt, Regrade, SubmissionReply
from grader.class_api.quiz import QuizStatus
from grader.cli.check_report import print_failed_check
from grader.cli.common import print_text
from grader.cli.progress import STATUS_LABELS
from grader.cli.wrapping import print_wrapped
from grader.util.text import format_count, format_score


def format_local_time(time: datetime, with_seconds: bool = False) -> str:
    """Return `time` in this computer's time zone, which it names."""
    clock = "%H:%M:%S" if with_seconds else "%H:%M"
    return time.astimezone().strftime(f"%a %Y-%m-%d {clock} %Z")


def format_duration(seconds: float) -> str:
    """Return a text such as "1 h 5 min" or "4 min 30 s", rounded down."""
    minute_count, second_count = divmod(int(seconds), 60)
    parts = [(minute_count // 60, "h"), (minute_count % 60, "min"), (second_count, "s")]
    return " ".join(f"{count} {unit}" for count, unit in parts if count) or "0 s"


def print_receipt(receipt: Receipt, max_attempts: int | None) -> None:
    limit = f" of {max_attempts}" if max_attempts else ""
    received_at = format_local_time(receipt.received_at, with_seconds=True)
    print_text(
        f"Received: {receipt.assignment}, attempt {receipt.attempt_number}{limit}, {received_at}.",
        bold=True,
    )
    print_text(f"  Receipt {receipt.id}\n  SHA-256 {receipt.sha256}")
    if receipt.is_late:
        print_text("  It came after the due date.", fg="yellow")


def print_submission_result(reply: SubmissionReply) -> None:
    print_text()
    if reply.status == "queued":
        print_text("It is waiting to be graded. `grader feedback` will show the result.")
        return
    name_width = max((len(exercise.name) for exercise in reply.exercises), default=0)
    for exercise in reply.exercises:
        summary, color = _summarize_exercise(exercise)
        print_text(f"{exercise.name:{name_width}}  {summary}", fg=color)
        for line in exercise.feedback:
            _print_feedback_line(line)
        checks = [c for c in exercise.public_checks if c.status not in ("passed", "skipped")]
        if checks and checks[0].source and not exercise.example:
            print_failed_check(checks[0])
    for note in reply.notes:
        print_wrapped(f"Note: {note}", indent="")
    if not reply.shows_scores:
        print_text("\nThe hidden tests' scores appear when your teacher publishes them.", dim=True)
    elif reply.score is not None and reply.max_score is not None:
        points = f"{format_score(reply.score)} of {format_score(reply.max_score)}"
        print_text(f"\nThe tests give {points} points.", bold=True)


def print_regrade(regrade: Regrade) -> None:
    print_text(f"\nRegrade of {regrade.exercise}", bold=True)
    print_wrapped(f"You asked, {format_local_time(regrade.requested_at)}: {regrade.reason}")
    if regrade.answered_at:
        print_wrapped(f"{regrade.answered_by or 'Your teacher'} answered: {regrade.answer}")
    else:
        print_wrapped("It is not answered yet.")


def describe_quiz_status(quiz: QuizStatus) -> str:
    command = f"`grader quiz {quiz.name}`"
    closing = f" until {format_local_time(quiz.closes)}" if quiz.closes else ""
    tries = f"{quiz.attempt_count} of {format_count(quiz.max_attempts, 'attempt')} used"
    match quiz.state:
        case "not_open" if quiz.opens:
            return f"opens {format_local_time(quiz.opens)}"
        case "open" if quiz.time_limit_seconds:
            limit = format_duration(quiz.time_limit_seconds)
            return f"open{closing}; {tries}. {command} starts its clock of {limit}."
        case "open":
            return f"open{closing}; {tries}. {command} starts it."
        case "in_progress":
            return f"unfinished. {command} goes on."
        case "reviewable":
            return f"closed. `grader quiz {quiz.name} --review` shows your score and the answers."
    return f"{'closed' if quiz.state == 'closed' else 'handed in'}; {tries}"


def _summarize_exercise(exercise: ExerciseFeedback) -> tuple[str, str]:
    """Return an exercise's status, and its color."""
    if not exercise.is_submitted:
        return STATUS_LABELS["missing"]
    if exercise.status:
        label, color = STATUS_LABELS[exercise.status]
        if exercise.score is None or exercise.max_score is None:
            return label, color
        points = f"{format_score(exercise.score)} of {format_score(exercise.max_score)} points"
        return f"{label}  {points}", color
    checks = [check for check in exercise.public_checks if check.status != "skipped"]
    if not checks:
        return "received", "reset"
    passed_count = sum(check.status == "passed" for check in checks)
    summary = f"{passed_count} of {format_count(len(checks), 'public check')} passed"
    return summary, "green" if passed_count == len(checks) else "yellow"


def _print_feedback_line(line: str) -> None:
    if "\n" in line:  # Code or a difference, whose layout matters.
        print_text("\n".join(f"  {row}" for row in line.split("\n")))
    else:
        print_wrapped(line)
