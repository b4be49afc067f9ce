"""Support modules in a released handout."""

from helpers import create_exercise_files, run_in_process, write_files


def test_check_allows_forbidden_calls_in_the_teachers_support_package(tmp_path):
    solution = "from toolkit.order import arrange\ndef least(items): return arrange(items)[0]\n"
    suite = "from least import least\ndef test_it(): assert least([2, 1]) == 1"
    stub = "from toolkit.order import arrange\ndef least(items): raise NotImplementedError\n"
    course = write_files(
        tmp_path / "course",
        create_exercise_files("least", solution, suite, stub)
        | {
            "exercises/toolkit/order.py": "def arrange(items): return sorted(items)",
            "solutions/least/exercise.yaml": "forbid: {calls: [sorted]}",
        },
    )
    assert run_in_process("release", tmp_path / "handout", cwd=course).returncode == 0
    for directory in (course, tmp_path / "handout"):
        write_files(directory, {"exercises/least.py": solution})
        result = run_in_process("check", cwd=directory)
        assert result.returncode == 0, result.stdout
